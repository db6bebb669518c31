import fs from 'node:fs';

/** More than the longest record, whose name, extra field and comment may have 64 KB each. */
const WINDOW_BYTES = 2 ** 18;

/** An archive that is open. All threads may read through the one descriptor. */
export interface OpenArchive {
  file: string;
  descriptor: number;
  size: number;
}

/** Reads records from a window on the file: a call to the system for each would be most of the time. */
export class ArchiveWindow {
  private readonly window = Buffer.allocUnsafe(WINDOW_BYTES);
  private start = 0;
  private end = 0;

  constructor(readonly archive: OpenArchive) {}

  /** They are good only until the next call. */
  bytesAt(position: number, length: number): Buffer {
    if (position < this.start || position + length > this.end) {
      this.start = position;
      this.end = position + fs.readSync(this.archive.descriptor, this.window, 0, WINDOW_BYTES, position);
    }
    if (position + length > this.end) throw new Error('it ends too soon');
    return this.window.subarray(position - this.start, position + length - this.start);
  }
}
