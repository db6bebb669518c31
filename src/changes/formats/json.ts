// jsonc-parser's own `modify` moves and drops the comments of neighbours, so only its syntax tree is used.
import JSON5 from 'json5';
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { applyEdits, lineEndOf, type TextEdit } from '../../text/edits.js';
import { type Difference, differences, type Key, type Rewriter } from './difference.js';

interface Layout {
  text: string;
  /** One level of indentation. Empty in a file that is all on one line. */
  unit: string;
  lineEnd: string;
}

const COMMA_AFTER_COMMENTS = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*?(?:(,)|[}\]])/y;

const JSON5_TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\]|\\.)*"|('(?:[^'\\]|\\.)*'|[\p{L}_$][\p{L}\d_$]+(?=\s*:))/gu;

/** JSON5's bare keys and single quotes are read as strings of the same length, so that every offset holds. */
function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return tree;
  const masked = text.replace(JSON5_TOKEN, (token, odd) => (odd ? `"${'x'.repeat(token.length - 2)}"` : token));
  return parseTree(masked, [], { allowTrailingComma: true });
}

function membersOf(text: string, container: Node): { node: Node; key: Key; value: Node }[] {
  return (container.children ?? []).map((node, place) => {
    const [name, value] = node.type === 'property' ? (node.children ?? []) : [];
    if (!name || !value) return { node, key: place, value: node };
    const written = text.slice(name.offset, endOf(name));
    return { node, key: /^["']/.test(written) ? JSON5.parse(written) : written, value };
  });
}

function containerAt(text: string, root: Node | undefined, keys: readonly Key[]): Node | undefined {
  return keys.reduce(
    (node, key) => node && membersOf(text, node).findLast((member) => member.key === key)?.value,
    root,
  );
}

const endOf = (node: Node): number => node.offset + node.length;

function commaAfter(text: string, node: Node): number | undefined {
  COMMA_AFTER_COMMENTS.lastIndex = endOf(node);
  return COMMA_AFTER_COMMENTS.exec(text)?.[1] ? COMMA_AFTER_COMMENTS.lastIndex - 1 : undefined;
}

function startOfSpace(text: string, offset: number): number {
  let start = offset;
  while (/\s/.test(text[start - 1] ?? '')) start--;
  return start;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function print({ unit, lineEnd }: Layout, value: unknown, indent: string): string {
  return JSON.stringify(value, null, unit).replaceAll('\n', lineEnd + indent);
}

/** The edits for one object or array. Adding a member and removing it again gives back the same text. */
function editContainer(layout: Layout, container: Node, { removed, replaced, added }: Difference): TextEdit[] {
  const { text, unit, lineEnd } = layout;
  const members = membersOf(text, container).map((member) => ({ ...member, comma: commaAfter(text, member.node) }));
  const kept = members.filter(({ key }) => !removed.has(key));
  const closing = endOf(container) - 1;
  const tail = startOfSpace(text, closing);
  const outer = indentAt(text, container.offset);
  const [first] = members;
  const isInline = !unit || (first !== undefined && !text.slice(container.offset, closing).includes('\n'));
  const isFirstOnOwnLine = first !== undefined && text.slice(container.offset, first.node.offset).includes('\n');
  const indent = isFirstOnOwnLine ? indentAt(text, first.node.offset) : outer + unit;
  const hasTrailingComma = members.at(-1)?.comma !== undefined;

  const edits: TextEdit[] = [];
  const cut = (start: number, end: number): number => edits.push({ start, end, text: '' });
  for (const member of members) {
    const { node, key, value, comma } = member;
    if (removed.has(key)) cut(startOfSpace(text, node.offset), endOf(node));
    else if (replaced.has(key)) {
      edits.push({ start: value.offset, end: endOf(value), text: print(layout, replaced.get(key), indent) });
    }
    const needsComma = !removed.has(key) && (member !== kept.at(-1) || added.length > 0 || hasTrailingComma);
    if (needsComma && comma === undefined) edits.push({ start: endOf(node), end: endOf(node), text: ',' });
    if (!needsComma && comma !== undefined) cut(comma, comma + 1);
  }
  if (added.length > 0) {
    const space = unit && ' ';
    const lead = isInline ? space : lineEnd + indent;
    const lines = added.map(([key, value]) => {
      const label = key === undefined ? '' : `${JSON.stringify(key)}:${space}`;
      return lead + label + (isInline ? JSON.stringify(value) : print(layout, value, indent));
    });
    const close = isInline || text.slice(tail, closing).includes('\n') ? '' : lineEnd + outer;
    edits.push({ start: tail, end: tail, text: lines.join(',') + (hasTrailingComma ? ',' : '') + close });
  } else if (
    kept.length === 0 &&
    !applyEdits(text.slice(0, closing), edits)
      .slice(container.offset + 1)
      .trim()
  ) {
    cut(tail, closing);
  }
  return edits;
}

export const rewriteJson: Rewriter = (original, before, after) => [
  () => {
    const lineEnd = lineEndOf(original);
    const text = original.trim() ? original : `{}${lineEnd}`;
    const root = treeOf(text);
    const isOneLine = root?.children?.length && !text.slice(root.offset, endOf(root)).includes('\n');
    const layout = { text, lineEnd, unit: isOneLine ? '' : (/^[ \t]+(?=["'\w])/m.exec(text)?.[0] ?? '  ') };
    const edits = differences(before, after).flatMap((difference) => {
      const container = containerAt(text, root, difference.keys);
      return container ? editContainer(layout, container, difference) : [];
    });
    return applyEdits(text, edits);
  },
];
