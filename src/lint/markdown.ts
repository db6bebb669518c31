import { type Node, Parser } from 'commonmark';
import type { Page } from './page.js';

export interface Link {
  /** As the author wrote it, less any fragment or query. */
  target: string;
  offset: number;
}

/** The parser takes more than linear time on some long lines. */
export const MAX_LINE_LENGTH = 20_000;
/** Whatever may be a link to a file: `](target)`, or the `]: target` of a definition. */
const MAYBE_LOCAL = /\](?:\(\s*|: *(?=\S+(?: +["'(].*)?\r?$))(?!<?(?:[a-zA-Z][\w+.-]+:|#|\/\/)|\s)/gm;
const ELSEWHERE = /^(?:[a-z][\w+.-]+:|#|\/\/|$)/i;

/** Where the first line that is too long to parse begins, or -1. */
export function overlongLineIn(text: string): number {
  for (let start = 0; start + MAX_LINE_LENGTH < text.length; ) {
    const stretch = text.slice(start, start + MAX_LINE_LENGTH + 1);
    const lastEnd = Math.max(stretch.lastIndexOf('\n'), stretch.lastIndexOf('\r'));
    if (lastEnd < 0) return start;
    start += lastEnd + 1;
  }
  return -1;
}

/** The Markdown's tree, as far as its lines are short enough. */
export function parseMarkdown(text: string): Node {
  const overlong = overlongLineIn(text);
  return new Parser().parse(overlong < 0 ? text : text.slice(0, overlong));
}

export function* nodesIn(root: Node): Generator<Node> {
  const walker = root.walker();
  for (let step = walker.next(); step; step = walker.next()) if (step.entering) yield step.node;
}

/** The words of a heading, a paragraph or a list item, without their markup. */
export function plainText(root: Node): string {
  const isBreak = ({ type }: Node): boolean => type.endsWith('break') || type === 'paragraph';
  const parts = Array.from(nodesIn(root), (node) =>
    isBreak(node) ? ' ' : node.type === 'text' || node.type === 'code' ? node.literal : '',
  );
  return parts.join('').trim();
}

export function headingsOf(markdown: string): string[] {
  return [...nodesIn(parseMarkdown(markdown))].filter(({ type }) => type === 'heading').map(plainText);
}

function decoded(destination: string): string {
  const target = destination.replace(/[#?].*/, '');
  try {
    return decodeURIComponent(target);
  } catch {
    // A lone percent sign is just part of the name.
    return target;
  }
}

/** The links and images that lead to files. Most pages have none, and are not parsed. */
export function localLinks(page: Page): Link[] {
  const body = page.text.slice(page.bodyStart);
  const last = [...body.matchAll(MAYBE_LOCAL)].at(-1);
  if (!last) return [];
  // Nothing below a paragraph changes how it is read, except a definition, which may be used further down.
  const end = body.includes(']:') ? -1 : body.indexOf('\n\n', last.index);
  const linesAbove = page.positionOf(page.bodyStart).line - 1;
  const links: Link[] = [];
  const walker = parseMarkdown(end < 0 ? body : body.slice(0, end)).walker();
  let block: Node | undefined;
  let searched = 0;
  for (let step = walker.next(); step; step = walker.next()) {
    const { node, entering } = step;
    if (node.type === 'paragraph' || node.type === 'heading') block = node;
    if (!entering || node.destination === null || ELSEWHERE.test(node.destination) || !block) continue;
    // The parser gives positions for blocks only.
    const [[firstLine], [lastLine]] = block.sourcepos;
    const from = Math.max(searched, page.offsetOf(linesAbove + firstLine));
    const target = decoded(node.destination);
    const found = page.text.slice(from, page.offsetOf(linesAbove + lastLine + 1)).indexOf(`](${target}`);
    if (found >= 0) searched = from + found + 2;
    if (target) links.push({ target, offset: found >= 0 ? searched : from });
  }
  return links;
}
