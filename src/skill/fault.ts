import type { TextEdit } from '../text/edits.js';

export type FaultKind =
  | 'byte-order-mark'
  | 'utf-16'
  | 'not-utf-8'
  | 'fence-misplaced'
  | 'fence-unclosed'
  | 'yaml-invalid'
  | 'yaml-limit'
  | 'key-repeated'
  | 'key-case'
  | 'text-cut-by-comment'
  | 'value-not-text';

/** Something in a SKILL.md that we read past, and that a stricter reader would not. */
export interface Fault {
  kind: FaultKind;
  /** Where it is in the decoded text. */
  offset: number;
  message: string;
  /** The key that it concerns, if any. */
  key?: string;
  /** Makes the text say, to every reader, what we read it as. Absent where that would be a guess. */
  edit?: TextEdit;
}
