// What passes between the build and its extracting threads.
import type { Diagnostic } from '../../store/errors.js';
import type { Format } from './format.js';
import type { AnalysedPassage } from './passages.js';

export interface Job {
  path: string;
  /** What the file must still hash to. */
  sha256: string;
  format: Format;
  /** The encoding that its server named. */
  charset?: string;
  /** What the user's extractor printed, to be read in place of the file. */
  printed?: string;
  /** After this time, in milliseconds since the epoch, it is not begun. */
  notAfter?: number;
}

export type Ending =
  { kind: 'read'; skipped: Diagnostic[] } | { kind: 'trouble'; trouble: Diagnostic } | { kind: 'not-begun' };

/** A job sends any number of these, and the last has its ending. */
export interface Delivery {
  passages: AnalysedPassage[];
  ending?: Ending;
}
