import type { Register } from '../../text/everyday.js';

/** A word of the prompt, or two that follow each other. */
export interface QueryTerm {
  key: number;
  /** As the user typed it. */
  spelling: string;
  /** A spelling that gives the same key by itself. */
  word: string;
  kind: 'word' | 'pair' | 'ideographs' | 'translation';
  register: Register;
  /** What it counts for, before its rarity and its place in the prompt are known. */
  weight: number;
  /** Where it begins in the text, and how many words come before it. */
  start: number;
  position: number;
  /** It lies in code or a log. */
  isPasted?: boolean;
}
