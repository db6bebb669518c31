// One file of an archive, read where it lies and in pieces, so that memory does not grow with it.
import fs from 'node:fs';
import { pipeline } from 'node:stream';
import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { CHUNK_BYTES } from '../refusals/content.js';
import { MAX_FILE_BYTES } from '../refusals/limits.js';
import type { ArchiveWindow } from './archive-window.js';
import type { Facts, Member, Sink } from './listing.js';
import { DEFLATED, dataStartOf, type Entry } from './local-record.js';

/** It keeps only what reading needs: the library's entries hold several buffers each, and collecting those is slow. */
export class ArchiveMember implements Member {
  constructor(
    public path: string,
    readonly isFile: boolean,
    private readonly entry: Entry,
    private readonly window: ArchiveWindow,
  ) {}

  static fromTicket(ticket: string, window: ArchiveWindow): ArchiveMember {
    const [path, name, offset, length, size, checksum, method, executable] = JSON.parse(ticket);
    return new ArchiveMember(path, true, { name, offset, length, size, checksum, method, executable }, window);
  }

  get ticket(): string {
    const { name, offset, length, size, checksum, method, executable } = this.entry;
    return this.isFile && this.isSmall
      ? JSON.stringify([this.path, name, offset, length, size, checksum, method, executable])
      : '';
  }

  private get isSmall(): boolean {
    return Math.max(this.entry.length, this.entry.size) <= CHUNK_BYTES;
  }

  read(sink: Sink): Facts | Promise<Facts> {
    const { entry, window } = this;
    const { length, size, method } = entry;
    if (size > MAX_FILE_BYTES) return entry;
    const start = dataStartOf(entry, window);
    if (!this.isSmall) return this.stream(start, sink);
    const data = window.bytesAt(start, length);
    const options = { chunkSize: size + constants.Z_MIN_CHUNK, maxOutputLength: CHUNK_BYTES };
    const content = method === DEFLATED ? inflateRawSync(data, options) : data;
    sink(content, content.length === size);
    return this.checked(crc32(content), content.length);
  }

  private async stream(start: number, sink: Sink): Promise<Facts> {
    const { length, size, method } = this.entry;
    const data = fs.createReadStream(this.window.archive.file, { start, end: start + length - 1 });
    let [checksum, passed] = [0, 0];
    // A fault of either stream is thrown by the loop.
    for await (const chunk of method === DEFLATED ? pipeline(data, createInflateRaw(), () => undefined) : data) {
      passed += chunk.length;
      if (passed > size) break;
      checksum = crc32(chunk, checksum);
      sink(chunk, chunk.length === size);
    }
    return this.checked(checksum, passed);
  }

  private checked(checksum: number, size: number): Facts {
    if (checksum !== this.entry.checksum || size !== this.entry.size) throw new Error('its checksum or size is wrong');
    return this.entry;
  }
}
