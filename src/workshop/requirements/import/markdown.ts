import { type Node, Parser } from 'commonmark';
import { MAX_LINE_LENGTH } from '../../../lint/markdown.js';
import { SkillwrightError } from '../../../store/errors.js';
import { formatNumber } from '../../../text/format.js';
import { type Draft, priorityNamed } from '../requirement.js';
import { type Cells, draftOf } from './fields.js';
import { addCell, itemCells, labelled, unmarked } from './item.js';
import { LIST_MARK, NOT_WANTED, Outline } from './outline.js';
import { type Row, tableDrafts } from './table.js';

export interface Imported {
  drafts: Draft[];
  /** What looked like requirements and was left out, so that nothing goes missing silently. */
  skipped: string[];
}

const RULE_ROW = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const FRONTMATTER = /^---\n(?=\w+:)[\s\S]*?\n---(?=\n)/;
const MAX_INDENT = 200;

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.next) children.push(child);
  return children;
}

const isStruck = ({ text }: Draft): boolean => /^~~(?:(?!~~).)*~~$/s.test(String(text));
const lineOf = (node: Node): number => node.sourcepos[0][0];
const itemsUnder = (item: Node): Node[] =>
  childrenOf(item).flatMap((one) => (one.type === 'list' ? childrenOf(one) : []));

/** Walks a document. Texts come from the lines and not from the tree, which would drop `<file>` as HTML. */
class Reader {
  readonly found: Imported = { drafts: [], skipped: [] };
  /** The headings above, the outermost first. */
  private headings: { level: number; title: string }[] = [];
  /** A requirement that is a heading, which what follows describes. */
  private open?: { cells: Cells; line: number; level: number };

  constructor(
    private readonly lines: readonly string[],
    private readonly file: string,
    private readonly outline = new Outline(lines),
  ) {}

  read(root: Node): Imported {
    for (const block of childrenOf(root)) {
      const { unwanted } = this;
      if (block.type === 'list') this.outline.meetItem();
      if (block.type === 'heading') this.heading(block);
      else if (block.type === 'list' && unwanted) this.skip(block, `a list under "${unwanted}"`);
      else if (block.type === 'list') this.list(childrenOf(block));
      else if (block.type === 'paragraph') this.paragraph(block);
    }
    this.close();
    const { drafts, skipped } = this.found;
    const struck = drafts.filter(isStruck).map(({ source }) => `${source}: an item that is struck out`);
    return { drafts: drafts.filter((draft) => !isStruck(draft)), skipped: [...skipped, ...struck] };
  }

  /** The heading above under which nothing is asked for. */
  private get unwanted(): string | undefined {
    return this.headings.find(({ title }) => NOT_WANTED.test(title))?.title ?? this.outline.unwanted;
  }

  private linesOf({ sourcepos: [[first, column], [last]] }: Node): string[] {
    return this.lines.slice(first - 1, last).map((line, place) => (place === 0 ? line.slice(column - 1) : line));
  }

  private textOf(item: Node): string {
    const paragraphs = childrenOf(item).filter(({ type }) => type === 'paragraph');
    return unmarked(paragraphs.flatMap((paragraph) => this.linesOf(paragraph)).join(' '));
  }

  private skip(node: Node, what: string, linesDown = 0): void {
    this.found.skipped.push(`${this.file}:${lineOf(node) + linesDown}: ${what}`);
  }

  private add(cells: Cells, line: number): void {
    const names = this.headings.map(({ title }) => /\bP[0-3]\b/i.exec(title)?.[0] ?? (/^\d/.test(title) ? '' : title));
    const priority = cells.priority ?? names.findLast(priorityNamed);
    this.found.drafts.push(draftOf({ ...cells, priority }, `${this.file}:${line}`));
  }

  private close(): void {
    if (this.open) this.add(this.open.cells, this.open.line);
    this.open = undefined;
  }

  private heading(node: Node): void {
    const { level } = node;
    const title = unmarked(this.linesOf(node)[0] ?? '').replace(/^#+ *| #+$/g, '');
    const cells = itemCells(title);
    if (this.open && level > this.open.level && !cells.id) return;
    this.close();
    this.outline.meetText('', true);
    this.headings = this.headings.filter((above) => above.level < level);
    if (cells.id) this.open = { cells, line: lineOf(node), level };
    else this.headings.push({ level, title });
  }

  private paragraph(node: Node): void {
    const { unwanted } = this;
    const lines = this.linesOf(node);
    const rule = lines.findIndex((line) => RULE_ROW.test(line));
    if (rule > 0) {
      const rows = lines.flatMap((text, place): Row | [] => {
        const cells = text
          .trim()
          .replace(/^\||(?<!\\)\|$/g, '')
          .split(/(?<!\\)\|/);
        const row = { cells: cells.map((cell) => unmarked(cell.replaceAll('\\|', '|'))), line: lineOf(node) + place };
        return place < rule - 1 || place === rule ? [] : row;
      });
      const drafts = unwanted ? undefined : tableDrafts(rows, this.file);
      if (drafts) this.found.drafts.push(...drafts);
      else this.skip(node, unwanted ? `a table under "${unwanted}"` : 'a table with no column of requirements');
      return;
    }
    for (const [place, raw] of lines.entries()) {
      const [line, number] = [unmarked(raw), lineOf(node) + place];
      const cells = itemCells(line.replace(LIST_MARK, ''));
      if (this.open) addCell(this.open.cells, ...(labelled(line) ?? ['text', line]));
      else if (!cells.id && !LIST_MARK.test(line)) this.outline.meetText(line, /^\*\*.*\*\*[:：]?$/.test(raw.trim()));
      else if (!cells.id && this.outline.isHeading(line, number)) {
        this.outline.meetText(line, true);
        this.skip(node, `"${line}", which reads as a heading`, place);
      } else if (this.unwanted) {
        this.skip(node, `a line under "${this.unwanted}"`, place);
        this.outline.meetItem();
      } else this.add(cells, number);
    }
  }

  /** What stands under a requirement is a field of it if it has a label, and otherwise a condition. */
  private describe(cells: Cells, items: readonly Node[]): void {
    for (const item of items) {
      const text = this.textOf(item);
      addCell(cells, ...(labelled(text) ?? ['accept', text]));
      this.describe(cells, itemsUnder(item));
    }
  }

  private list(items: readonly Node[], lead = ''): void {
    if (this.open && !items.some((item) => itemCells(this.textOf(item)).id)) {
      this.describe(this.open.cells, items);
      return;
    }
    if (this.open) this.skip(items[0] as Node, `the heading ${this.open.cells.id}, which only groups these`);
    this.open = undefined;
    for (const item of items) {
      const [text, under] = [this.textOf(item), itemsUnder(item)];
      const cells = itemCells(text);
      const inner = under.map((one) => this.textOf(one));
      const isLeadIn = !cells.id && /[:：]$/.test(cells.text ?? '') && inner.length > 0 && !inner.some(labelled);
      const isRequirement = (line: string): boolean => /^(?!ac)./i.test(itemCells(line).id ?? '');
      const ownItems = isLeadIn ? under : under.filter((_, place) => isRequirement(inner[place] ?? ''));
      this.describe(
        cells,
        under.filter((one) => !ownItems.includes(one)),
      );
      if (text && (cells.id || ownItems.length === 0)) this.add({ ...cells, text: lead + cells.text }, lineOf(item));
      this.list(ownItems, isLeadIn ? `${lead}${cells.text} ` : '');
    }
  }
}

/** Reads the lists and tables of a Markdown or plain text file, and the headings and lines that begin with an id. */
export function markdownDrafts(text: string, file: string): Imported {
  const body = text.replace(FRONTMATTER, (frontmatter) => frontmatter.replace(/.+/g, ''));
  const lines = body.split('\n');
  const excess = lines.findIndex(
    (line) => line.length > MAX_LINE_LENGTH || (/\w/.test(line) && line.search(/\p{L}/u) > MAX_INDENT),
  );
  if (excess < 0) return new Reader(lines, file).read(new Parser().parse(body));
  throw new SkillwrightError({
    code: 'unparsable_file',
    message: `${file}:${excess + 1} is nested too deeply, or has more than ${formatNumber(MAX_LINE_LENGTH)} characters.`,
    hint: 'Put each requirement on a line of its own.',
  });
}
