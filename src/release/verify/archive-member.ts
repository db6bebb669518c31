// One file of an archive, read where it lies and in pieces, so that memory does not grow with it.
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { constants, crc32, inflateRawSync } from 'node:zlib';
import { type Entry, type LocalFileHeader, parseExtraFields, RandomAccessReader, type ZipFile } from 'yauzl';
import { CHUNK_BYTES } from '../refusals/content.js';
import { MAX_FILE_BYTES } from '../refusals/limits.js';
import { composed, type Facts, type Member, type Sink } from './listing.js';

const UNIX = 3;
const FILE_TYPE = 0o170000;
const REGULAR = 0o100000;
const [STORED, DEFLATED] = [0, 8];
const [ENCRYPTED, TOLD_AFTER_DATA] = [0b1, 0b1000];
const [ZIP64_FIELD, SEE_ZIP64] = [1, 0xffffffff];
/** More than the longest record, whose name, extra field and comment may have 64 KB each. */
const WINDOW_BYTES = 2 ** 18;

/** Reads records from a window on the file: a call to the system for each would be most of the time. */
export class WindowReader extends RandomAccessReader {
  private readonly window = Buffer.allocUnsafe(WINDOW_BYTES);
  private start = 0;
  private end = 0;

  constructor(
    private readonly file: string,
    private readonly descriptor: number,
  ) {
    super();
  }

  /** They are fewer where the file ends, and good only until the next call. */
  bytesAt(position: number, length: number): Buffer {
    if (position < this.start || position + length > this.end) {
      this.start = position;
      this.end = position + fs.readSync(this.descriptor, this.window, 0, WINDOW_BYTES, position);
    }
    return this.window.subarray(position - this.start, Math.min(position + length, this.end) - this.start);
  }

  override read(into: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    const bytes = this.bytesAt(position, length);
    into.set(bytes, offset);
    done(bytes.length === length ? null : new Error('it ends too soon'));
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return fs.createReadStream(this.file, { start, end: end - 1 });
  }
}

function sizesIn({ uncompressedSize, compressedSize, extraField }: LocalFileHeader): [number, number] {
  const wide = (size: number, offset: number): number => {
    const field = size === SEE_ZIP64 && parseExtraFields(extraField).find(({ id }) => id === ZIP64_FIELD);
    return field ? Number(field.data.readBigUInt64LE(offset)) : size;
  };
  return [wide(uncompressedSize, 0), wide(compressedSize, 8)];
}

/** It keeps only what reading needs: the library's entries hold several buffers each, and collecting those is slow. */
export class ArchiveMember implements Member, Facts {
  path: string;
  readonly isFile: boolean;
  readonly size: number;
  readonly executable: boolean;
  /** A character for each byte. */
  private readonly name: string;
  private readonly place: Pick<Entry, 'relativeOffsetOfLocalHeader' | 'compressedSize'>;
  private readonly checksum: number;
  private readonly isReadable: boolean;
  private readonly isDeflated: boolean;

  constructor(
    private readonly zip: ZipFile,
    private readonly reader: WindowReader,
    entry: Entry,
  ) {
    const { relativeOffsetOfLocalHeader, compressedSize, fileNameRaw } = entry;
    const mode = entry.externalFileAttributes >>> 16;
    this.path = composed(fileNameRaw.toString()).replaceAll('\\', '/');
    this.isFile = [0, REGULAR].includes(mode & FILE_TYPE);
    this.size = entry.uncompressedSize;
    this.executable = entry.versionMadeBy >>> 8 === UNIX && (mode & 0o111) !== 0;
    this.name = fileNameRaw.toString('latin1');
    this.place = { relativeOffsetOfLocalHeader, compressedSize };
    this.checksum = entry.crc32;
    this.isReadable = entry.canDecodeFileData();
    this.isDeflated = entry.compressionMethod === DEFLATED;
  }

  async read(sink: Sink): Promise<Facts> {
    const { zip, size, place, isDeflated } = this;
    if (size > MAX_FILE_BYTES) return this;
    if (!this.isReadable) throw new Error('it is encrypted, or compressed by a rare method');
    const header = await zip.readLocalFileHeaderPromise(place as Entry);
    if (!this.agreesWith(header)) throw new Error('the archive describes it in two ways');
    const start = header.fileDataStart;
    let [checksum, passed] = [0, 0];
    const pass = (chunk: Buffer): void => {
      checksum = crc32(chunk, checksum);
      passed += chunk.length;
      sink(chunk, chunk.length === size);
    };
    const { compressedSize: length } = place;
    if (Math.max(length, size) <= CHUNK_BYTES) {
      const data = this.reader.bytesAt(start, length);
      const options = { chunkSize: size + constants.Z_MIN_CHUNK, maxOutputLength: CHUNK_BYTES };
      pass(isDeflated ? inflateRawSync(data, options) : data);
    } else {
      // The library's own promise for this calls another method by mistake.
      const open = promisify(zip.openReadStreamLowLevel.bind(zip));
      for await (const chunk of await open(start, length, 0, length, isDeflated, size)) pass(chunk);
    }
    if (checksum !== this.checksum || passed !== size) throw new Error('its checksum or size is wrong');
    return this;
  }

  /** Some programs unpack by the record that stands before the data, and others by the one in the directory. */
  private agreesWith(header: LocalFileHeader): boolean {
    const { generalPurposeBitFlag: flags, compressionMethod, fileName } = header;
    const isSame = (local: number, listed: number): boolean =>
      local === listed || (local === 0 && (flags & TOLD_AFTER_DATA) !== 0);
    const [size, compressedSize] = sizesIn(header);
    return (
      fileName.toString('latin1') === this.name &&
      compressionMethod === (this.isDeflated ? DEFLATED : STORED) &&
      (flags & ENCRYPTED) === 0 &&
      isSame(header.crc32, this.checksum) &&
      isSame(size, this.size) &&
      isSame(compressedSize, this.place.compressedSize)
    );
  }
}
