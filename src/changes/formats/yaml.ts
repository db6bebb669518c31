// Printing a whole YAML document folds and indents it anew, so block collections are edited line by line.
import { type Document, isCollection, isNode, isPair, isScalar, parseDocument, stringify } from 'yaml';
import { applyEdits, lineEndOf, type TextEdit } from '../../text/edits.js';
import { type Difference, differences, type Key, type Rewriter } from './difference.js';

const PRINTING = { lineWidth: 0, aliasDuplicateObjects: false };

function editBlock(text: string, document: Document, { keys, removed, replaced, added }: Difference): TextEdit[] {
  const found = keys.length > 0 ? document.getIn(keys, true) : document.contents;
  const members = (isCollection(found) ? found.items : []).map((item, place) => {
    const nodes = (isPair(item) ? [item.key, item.value] : [item]).filter(isNode);
    const last = text.slice(0, nodes.at(-1)?.range?.[1]).trimEnd().length;
    return {
      key: isPair(item) && isScalar(item.key) ? String(item.key.value) : place,
      start: text.lastIndexOf('\n', nodes[0]?.range?.[0]) + 1,
      end: text.indexOf('\n', last) + 1,
    };
  });
  const indent = /^ */.exec(text.slice(members[0]?.start))?.[0] ?? '';
  const print = (key: Key | undefined, value: unknown): string =>
    stringify(typeof key === 'string' ? { [key]: value } : [value], PRINTING)
      .replace(/^(?=.)/gm, indent)
      .replaceAll('\n', lineEndOf(text));
  const replacement = (key: Key, old: string): string => {
    const fresh = print(key, replaced.get(key));
    // A heading with nothing under it stays, with its comment.
    return /^[^:#]+:\s*(?:#.*\s*)?$/.test(old) && /^.*:\r?\n/.test(fresh)
      ? fresh.replace(/^.*\r?\n/, () => old)
      : fresh;
  };
  const tail = members.at(-1)?.end ?? text.length;
  return [
    ...members
      .filter(({ key }) => removed.has(key) || replaced.has(key))
      .map(({ key, start, end }) => ({
        start,
        end,
        text: removed.has(key) ? '' : replacement(key, text.slice(start, end)),
      })),
    { start: tail, end: tail, text: added.map(([key, value]) => print(key, value)).join('') },
  ];
}

function editLines(original: string, changes: readonly Difference[]): string {
  const isUnterminated = /[^\n]$/.test(original);
  const text = isUnterminated ? original + lineEndOf(original) : original;
  const document = parseDocument(text);
  const edited = applyEdits(
    text,
    changes.flatMap((difference) => editBlock(text, document, difference)),
  );
  return isUnterminated ? edited.replace(/\r?\n$/, '') : edited;
}

function editDocument(text: string, changes: readonly Difference[]): string {
  const document = parseDocument(text);
  for (const { keys, removed, replaced, added } of changes) {
    for (const [key, value] of replaced) document.setIn([...keys, key], document.createNode(value));
    for (const key of [...removed].reverse()) document.deleteIn([...keys, key]);
    for (const [key, value] of added) {
      if (key === undefined) document.addIn(keys, value);
      else document.setIn([...keys, key], value);
    }
  }
  return document.toString(PRINTING).replace(/\r?\n/g, lineEndOf(text));
}

export const rewriteYaml: Rewriter = (text, before, after) =>
  [editLines, editDocument].map((edit) => () => edit(text, differences(before, after)));
