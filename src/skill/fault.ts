import type { TextEdit } from '../text/edits.js';

export type FaultKind =
  | 'byte-order-mark'
  | 'utf-16'
  | 'not-utf-8'
  | 'line-ends'
  | 'fence-misplaced'
  | 'fence-unclosed'
  | 'yaml-invalid'
  | 'yaml-limit'
  | 'key-repeated'
  | 'key-case'
  | 'text-cut-by-comment'
  | 'value-not-text';

/** Kinds of invalid YAML that some hosts forgive: `: ` in a bare value, a reserved sign before one, and tabs. */
export type Slip = 'bare-colon' | 'bare-sign' | 'tabs';

/** Something in a SKILL.md that we read past, and that a stricter reader would not. */
export interface Fault {
  kind: FaultKind;
  /** Where it is in the decoded text. */
  offset: number;
  message: string;
  /** The key that it concerns, if any. */
  key?: string;
  slip?: Slip;
  /** Makes the text say, to every reader, what we read it as. Absent where that would be a guess. */
  edit?: TextEdit;
}
