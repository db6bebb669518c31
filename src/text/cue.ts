/** Where the next of something stands, without which a costlier search finds nothing, or -1. */
export type Cue = (bytes: Buffer, from: number) => number;

export const cueOf =
  (sought: Buffer): Cue =>
  (bytes, from) =>
    bytes.indexOf(sought, from);
