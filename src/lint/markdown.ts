import { type Node, Parser } from 'commonmark';

/** The parser takes more than linear time on some long lines. */
export const MAX_LINE_LENGTH = 20_000;
/** Fifty times the usual skill. */
export const MAX_MARKDOWN_LENGTH = 500_000;

/** Where the line begins that is too long, or too far down, to be parsed; or -1. */
export function unparsedFrom(text: string): number {
  for (let start = 0; start + MAX_LINE_LENGTH < text.length; ) {
    const stretch = text.slice(start, start + MAX_LINE_LENGTH + 1);
    const lastEnd = Math.max(stretch.lastIndexOf('\n'), stretch.lastIndexOf('\r'));
    if (lastEnd < 0 || start > MAX_MARKDOWN_LENGTH) return start;
    start += lastEnd + 1;
  }
  return -1;
}

/** The Markdown's tree, as far as it is within the limits. */
export function parseMarkdown(text: string): Node {
  const end = unparsedFrom(text);
  return new Parser().parse(end < 0 ? text : text.slice(0, end));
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
