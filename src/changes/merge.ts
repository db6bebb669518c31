import { diffArrays } from 'diff';
import { applyEdits, type TextEdit } from '../text/edits.js';
import type { StepOf } from './change.js';
import { type Bytes, bytesOrNull, conflict, sameBytes } from './content.js';

const MAX_DIFFERING_LINES = 4000;

/** Latin-1 maps each byte to one character, so a file in any encoding comes through whole. */
const asText = (bytes: Buffer): string => bytes.toString('latin1');

/** The runs of lines in `base` that `changed` replaces, or undefined if the two have too little in common. */
function editsBetween(base: string, changed: string): TextEdit[] | undefined {
  const [from = [], to = []] = [base, changed].map((text) => text.split(/(?<=\n)/));
  const parts = diffArrays(from, to, { maxEditLength: MAX_DIFFERING_LINES });
  const edits: TextEdit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts ?? []) {
    const text = value.join('');
    const end = added ? position : position + text.length;
    if (added || removed) {
      const open = edits.at(-1)?.end === position ? edits.pop() : undefined;
      edits.push({ start: open?.start ?? position, end, text: (open?.text ?? '') + (added ? text : '') });
    }
    position = end;
  }
  return parts && edits;
}

function merge(base: string, ours: string, theirs: string): string | undefined {
  const mine = editsBetween(base, ours);
  const others = editsBetween(base, theirs)?.filter(
    (other) => !mine?.some(({ start, end, text }) => start === other.start && end === other.end && text === other.text),
  );
  const overlap = (a: TextEdit, b: TextEdit): boolean => a.start === b.start || (a.start < b.end && b.start < a.end);
  if (!mine || !others || mine.some((edit) => others.some((other) => overlap(edit, other)))) return undefined;
  return applyEdits(base, [...mine, ...others]);
}

/** The bytes after the step. Lines that someone else changed since it was planned are kept, unless we change them too. */
export function mergeBytes(current: Bytes, step: StepOf<'file'>): Bytes {
  const before = bytesOrNull(step.before);
  const after = bytesOrNull(step.after);
  if (sameBytes(current, before) || sameBytes(current, after)) return after;
  if (!current) throw conflict(step.path, 'has gone');
  if (!before) throw conflict(step.path, 'already exists with other content');
  const isText = after && ![before, after, current].some((bytes) => bytes.includes(0));
  const merged = isText ? merge(asText(before), asText(after), asText(current)) : undefined;
  if (merged === undefined) throw conflict(step.path, 'has other edits in the lines that this would change');
  return Buffer.from(merged, 'latin1');
}
