// Screening a small file costs more than reading it. So small files are laid side by side, and searched all at once
// for the cues that every find starts from. Only a file with a cue is screened.
import type { Cue } from '../../text/cue.js';

const SMALL_BYTES = 2 ** 12;
const SHELF_BYTES = 2 ** 17;
/** It keeps a word of one file from running on into the next. */
const BETWEEN = 0;

export class Shelf<Owner> {
  private readonly bytes = Buffer.allocUnsafe(SHELF_BYTES);
  private owners: Owner[] = [];
  /** Where each file starts, and then where the last one ends. */
  private starts = [0];

  constructor(
    private readonly cues: readonly Cue[],
    private readonly screen: (owner: Owner, content: Buffer) => void,
  ) {}

  /** Says whether the file is small enough to be taken. */
  takes(owner: Owner, content: Buffer): boolean {
    if (content.length > SMALL_BYTES) return false;
    if (this.startOf(this.owners.length) + content.length >= SHELF_BYTES) this.clear();
    const start = this.startOf(this.owners.length);
    this.bytes.set(content, start);
    this.bytes[start + content.length] = BETWEEN;
    this.owners.push(owner);
    this.starts.push(start + content.length + 1);
    return true;
  }

  /** Screens the files that have a cue, and forgets them all. */
  clear(): void {
    const all = this.bytes.subarray(0, this.startOf(this.owners.length));
    const cued = new Set<number>();
    for (const cue of this.cues) {
      for (let offset = cue(all, 0), file = 0; offset >= 0; offset = cue(all, this.startOf(file + 1))) {
        while (this.startOf(file + 1) <= offset) file++;
        cued.add(file);
      }
    }
    for (const file of cued)
      this.screen(this.owners[file] as Owner, all.subarray(this.startOf(file), this.startOf(file + 1) - 1));
    this.owners = [];
    this.starts = [0];
  }

  private startOf(file: number): number {
    return this.starts[file] as number;
  }
}
