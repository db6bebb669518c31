import path from 'node:path';
import { DAY_MS } from '../../text/time.js';
import { attachedTo, FIGURES } from './office.js';
import type { Attributes, Package } from './package.js';
import { paragraphsOf } from './paragraphs.js';
import { levelIn, Runs, type Shift } from './raised.js';
import { damaged, type Section } from './section.js';

const WORKBOOK = 'xl/workbook.xml';
const STRINGS = 'xl/sharedStrings.xml';
const STYLES = 'xl/styles.xml';
const MAX_ROWS = 2 ** 20;
/** Empty cells are kept as tabs, so that a value stands under its heading, as far as this column. */
const MAX_ALIGNED_COLUMNS = 100;
/** The numbers that Excel reserves for formats of dates, the East Asian ones among them. */
const BUILT_IN_DATES = /^(?:1[4-7]|22|2[7-9]|3[016]|5[0-478])$/;
const BUILT_IN_TIMES = /^(?:1[89]|2[01]|3[2-5]|4[57]|5[56])$/;
const BUILT_IN_DURATION = '46';
const ESCAPE = /_x([\da-fA-F]{4})_/g;
const MAX_DAYS = 3_000_000;
const HOUR_MS = DAY_MS / 24;

type Shape = 'date' | 'time' | 'duration' | undefined;

interface Book {
  strings: string[];
  /** For each style of cell, what it shows a number as. */
  shapes: Shape[];
  /** The instant of day zero. */
  epoch: number;
}

/** Gathers the runs of one cell or comment after another. */
class CellText {
  private runs = new Runs();
  private level: Shift = 'back';
  private isPhonetic = false;

  open(tag: string, attributes: Attributes): void {
    this.level = tag === 'r' ? 'back' : (levelIn(tag, attributes) ?? this.level);
    this.isPhonetic ||= tag === 'rPh';
  }

  add(words: string, tag: string | undefined): void {
    if ((tag === 't' || tag === 'v') && !this.isPhonetic) this.runs.add(words, this.level);
  }

  /** On one line, with the escapes for what XML cannot hold spelled out. */
  take(): string {
    const { text } = this.runs;
    [this.runs, this.level, this.isPhonetic] = [new Runs(), 'back', false];
    return text.replace(ESCAPE, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).replace(/[\r\n\v]+/g, ' ');
  }
}

function sharedStrings(workbook: Package): string[] {
  const strings: string[] = [];
  const string = new CellText();
  if (!workbook.has(STRINGS)) return strings;
  workbook.visit(STRINGS, {
    open: (tag, attributes) => string.open(tag, attributes),
    text: (words, tag) => string.add(words, tag),
    close: (tag) => tag === 'si' && strings.push(string.take()),
  });
  return strings;
}

function shapeOf(id: string, code = ''): Shape {
  if (BUILT_IN_DATES.test(id) || /[dy]|mmm/i.test(code)) return 'date';
  if (id === BUILT_IN_DURATION || code.includes('[')) return 'duration';
  return BUILT_IN_TIMES.test(id) || /h|:mm|:ss/i.test(code) ? 'time' : undefined;
}

function stylesOf(workbook: Package): Shape[] {
  const shapes: Shape[] = [];
  const codes = new Map<string, string>();
  if (!workbook.has(STYLES)) return shapes;
  workbook.visit(STYLES, {
    open(tag, { numFmtId = '', formatCode = '' }) {
      if (tag === 'numFmt') codes.set(numFmtId, formatCode.replace(/"[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*]./gi, ''));
      // The styles of cells come after the named styles, which use the same element.
      if (tag === 'cellXfs') shapes.length = 0;
      if (tag === 'xf') shapes.push(shapeOf(numFmtId, codes.get(numFmtId)));
    },
  });
  return shapes;
}

/** A time of day, or a duration, whose hours go on past 24. */
function timeOf(days: number): string {
  if (days < 0) return `-${timeOf(-days)}`;
  const ms = Math.round(days * DAY_MS);
  const rest = new Date(ms % HOUR_MS).toISOString().slice('1970-01-01T00'.length);
  return String(Math.floor(ms / HOUR_MS)).padStart(2, '0') + rest.replace(/\.?0{0,3}Z/, '');
}

function shown({ strings, shapes, epoch }: Book, value: string, type = 'n', style = '0'): string {
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n') return value;
  const shape = shapes[Number(style)];
  if (shape && shape !== 'date' && Math.abs(Number(value)) < MAX_DAYS)
    return timeOf(shape === 'time' ? Number(value) % 1 : Number(value));
  const date = shape === 'date' ? new Date(epoch + Math.round(Number(value) * DAY_MS)).toJSON() : undefined;
  // Excel stores seventeen digits and shows fifteen.
  return date?.replace(/(?:T00:00:00)?\.\d+Z/, '') ?? String(Number(Number(value).toPrecision(15)));
}

/** The column of a cell such as `AB7`, counted from 1. */
function columnOf(reference = ''): number {
  const letters = reference.match(/[A-Z]/g) ?? [];
  return letters.reduce((column, letter) => 26 * column + Number.parseInt(letter, 36) - 9, 0);
}

/** A line for each row, under the row's own number, with a tab between cells. */
function rowsOf(workbook: Package, part: string, book: Book): string {
  const rows: string[] = [];
  let cells: string[] = [];
  let cell: Attributes = {};
  const content = new CellText();
  workbook.visit(part, {
    open(tag, attributes) {
      content.open(tag, attributes);
      if (tag === 'c') {
        while (cells.length + 1 < Math.min(columnOf(attributes.r), MAX_ALIGNED_COLUMNS)) cells.push('');
        cell = attributes;
      }
      if (tag === 'row') while (rows.length + 1 < Math.min(Number(attributes.r), MAX_ROWS)) rows.push('');
    },
    text: (words, tag) => content.add(words, tag),
    close(tag) {
      if (tag === 'c') {
        const value = content.take();
        cells.push(value && shown(book, value, cell.t, cell.s));
      }
      if (tag !== 'row') return;
      rows.push(cells.join('\t'));
      cells = [];
    },
  });
  return rows.join('\n');
}

/** A line for each comment, after its cell's name. Excel keeps a copy of each threaded one here too. */
function commentsOf(workbook: Package, part: string): string {
  const lines: string[] = [];
  const comment = new CellText();
  let cell: string | undefined;
  workbook.visit(part, {
    open(tag, attributes) {
      comment.open(tag, attributes);
      if (tag === 'comment') cell = attributes.ref;
    },
    text: (words, tag) => comment.add(words, tag),
    close: (tag) => tag === 'comment' && lines.push(`${cell}\t${comment.take()}`),
  });
  return lines.join('\n');
}

/** What lies over the cells of a sheet. */
function* overlaysOf(workbook: Package, sheet: string): Generator<Section> {
  for (const { type, part } of workbook.relations(sheet).values()) {
    if (!workbook.has(part)) continue;
    if (type === 'comments') yield { part: 'comments', text: commentsOf(workbook, part) };
    if (type !== 'drawing') continue;
    yield { part: 'text boxes', text: paragraphsOf(workbook, part) };
    yield* attachedTo(workbook, part, FIGURES);
  }
}

export function* readSheets(workbook: Package): Generator<Section> {
  const hasIndex = workbook.has(WORKBOOK);
  const listed = hasIndex ? workbook.listed(WORKBOOK, 'sheet') : [];
  const found = workbook.partsLike(/^xl\/worksheets\/[^/]+\.xml$/).map((part) => ({ name: undefined, part }));
  if (found.length === 0 && !hasIndex) throw damaged(workbook.name, 'has no sheets');
  const is1904 = hasIndex && /1|true/.test(workbook.elements(WORKBOOK, 'workbookPr')[0]?.date1904 ?? '');
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const book = { strings: sharedStrings(workbook), shapes: stylesOf(workbook), epoch };
  for (const { part, name = path.posix.basename(part, '.xml') } of listed.length > 0 ? listed : found) {
    yield { part: name, text: rowsOf(workbook, part, book) };
    for (const overlay of overlaysOf(workbook, part)) yield { ...overlay, part: `${name}: ${overlay.part}` };
  }
}
