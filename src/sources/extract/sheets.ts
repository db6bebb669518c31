import path from 'node:path';
import { DAY_MS } from '../../text/time.js';
import type { Package } from './package.js';
import { damaged, type Section } from './section.js';

const WORKBOOK = 'xl/workbook.xml';
const STRINGS = 'xl/sharedStrings.xml';
const STYLES = 'xl/styles.xml';
const MAX_ROWS = 2 ** 20;
/** Empty cells are kept as tabs, so that a value stands under its heading, as far as this column. */
const MAX_ALIGNED_COLUMNS = 100;
/** The numbers that Excel reserves for formats of dates, the East Asian ones among them. */
const BUILT_IN_DATES = /^(?:1[4-7]|22|2[7-9]|3[016]|5[0-478])$/;
const BUILT_IN_TIMES = /^(?:1[89]|2[01]|3[2-5]|4[5-7]|5[56])$/;
const MAX_DAYS = 3_000_000;
const HOUR_MS = DAY_MS / 24;

type Shape = 'date' | 'time' | undefined;

interface Book {
  strings: string[];
  /** For each style of cell, what it shows a number as. */
  shapes: Shape[];
  /** The instant of day zero. */
  epoch: number;
}

function sharedStrings(workbook: Package): string[] {
  const strings: string[] = [];
  let isPhonetic = false;
  if (!workbook.has(STRINGS)) return strings;
  workbook.visit(STRINGS, {
    open(tag) {
      if (tag === 'si') strings.push('');
      if (tag === 'si' || tag === 'rPh') isPhonetic = tag === 'rPh';
    },
    text(words, tag) {
      if (tag === 't' && !isPhonetic) strings[strings.length - 1] += words;
    },
  });
  return strings;
}

function shapeOf(id: string, code = ''): Shape {
  if (BUILT_IN_DATES.test(id) || /[dy]/i.test(code)) return 'date';
  return BUILT_IN_TIMES.test(id) || /h|:mm|:ss/i.test(code) ? 'time' : undefined;
}

function stylesOf(workbook: Package): Shape[] {
  const shapes: Shape[] = [];
  const codes = new Map<string, string>();
  if (!workbook.has(STYLES)) return shapes;
  workbook.visit(STYLES, {
    open(tag, { numFmtId = '', formatCode = '' }) {
      if (tag === 'numFmt') codes.set(numFmtId, formatCode.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ''));
      // The styles of cells come after the named styles, which use the same element.
      if (tag === 'cellXfs') shapes.length = 0;
      if (tag === 'xf') shapes.push(shapeOf(numFmtId, codes.get(numFmtId)));
    },
  });
  return shapes;
}

/** A time of day, or a duration, whose hours go on past 24. */
function timeOf(days: number): string {
  const ms = Math.round(days * DAY_MS);
  const rest = new Date(ms % HOUR_MS).toISOString().slice('1970-01-01T00'.length);
  return String(Math.floor(ms / HOUR_MS)).padStart(2, '0') + rest.replace(/\.?0{0,3}Z/, '');
}

function shown({ strings, shapes, epoch }: Book, value: string, type = 'n', style = '0'): string {
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n') return value;
  const shape = shapes[Number(style)];
  if (shape === 'time' && Number(value) >= 0 && Number(value) < MAX_DAYS) return timeOf(Number(value));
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
  let cell = { value: '', type: undefined as string | undefined, style: undefined as string | undefined };
  workbook.visit(part, {
    open(tag, { r, t, s }) {
      if (tag === 'c') {
        while (cells.length + 1 < Math.min(columnOf(r), MAX_ALIGNED_COLUMNS)) cells.push('');
        cell = { value: '', type: t, style: s };
      }
      if (tag === 'row') while (rows.length + 1 < Math.min(Number(r), MAX_ROWS)) rows.push('');
    },
    text(words, tag) {
      if (tag === 'v' || tag === 't') cell.value += words;
    },
    close(tag) {
      if (tag === 'c') cells.push(cell.value && shown(book, cell.value, cell.type, cell.style));
      if (tag !== 'row') return;
      rows.push(cells.join('\t').replace(/[\r\n]+/g, ' '));
      cells = [];
    },
  });
  return rows.join('\n');
}

/** A line for each comment, after its cell's name. Excel keeps a copy of each threaded one here too. */
function commentsOf(workbook: Package, part: string): string {
  let text = '';
  workbook.visit(part, {
    open(tag, { ref }) {
      if (tag === 'comment') text += `${text && '\n'}${ref}\t`;
    },
    text(words, tag) {
      if (tag === 't') text += words.replace(/[\r\n]+/g, ' ');
    },
  });
  return text;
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
    for (const { type, part: notes } of workbook.relations(part).values())
      if (type === 'comments' && workbook.has(notes))
        yield { part: `${name}: comments`, text: commentsOf(workbook, notes) };
  }
}
