// An archive is read where it lies and in pieces, so that memory does not grow with it. Nothing is unpacked.
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { constants, crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromRandomAccessReaderPromise, RandomAccessReader, type ZipFile } from 'yauzl';
import { messageOf } from '../../store/errors.js';
import { CHUNK_BYTES } from '../refusals/content.js';
import { MAX_FILE_BYTES, MAX_FILES } from '../refusals/limits.js';
import { isUnsafePath } from '../refusals/names.js';
import { composed, type Facts, type Listing, type Member, type Sink } from './listing.js';

const FINDER_FOLDER = '__MACOSX/';
const UNIX = 3;
const FILE_TYPE = 0o170000;
const REGULAR = 0o100000;
const DEFLATED = 8;
/** More than the longest record, whose name, extra field and comment may have 64 KB each. */
const WINDOW_BYTES = 2 ** 18;

/** Reads records from a window on the file: a call to the system for each would be most of the time. */
class WindowReader extends RandomAccessReader {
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

async function readEntry(zip: ZipFile, reader: WindowReader, entry: Entry, sink: Sink): Promise<void> {
  const { fileDataStart, fileName } = await zip.readLocalFileHeaderPromise(entry);
  // Some programs unpack by the name that stands before the data, and others by the one in the directory.
  if (!fileName.equals(entry.fileNameRaw)) throw new Error('the archive gives it two names');
  const { compressedSize, uncompressedSize, compressionMethod } = entry;
  let [checksum, size] = [0, 0];
  const pass = (chunk: Buffer): void => {
    checksum = crc32(chunk, checksum);
    size += chunk.length;
    sink(chunk, chunk.length === uncompressedSize);
  };
  if (entry.canDecodeFileData() && Math.max(compressedSize, uncompressedSize) <= CHUNK_BYTES) {
    const data = reader.bytesAt(fileDataStart, compressedSize);
    const options = { chunkSize: uncompressedSize + constants.Z_MIN_CHUNK, maxOutputLength: CHUNK_BYTES };
    pass(compressionMethod === DEFLATED ? inflateRawSync(data, options) : data);
  } else for await (const chunk of await zip.openReadStreamPromise(entry)) pass(chunk);
  if (checksum !== entry.crc32 || size !== uncompressedSize) throw new Error('its checksum or size is wrong');
}

function memberOf(zip: ZipFile, reader: WindowReader, entry: Entry): Member {
  const { uncompressedSize: size, externalFileAttributes, versionMadeBy } = entry;
  const mode = externalFileAttributes >>> 16;
  const read = async (sink: Sink): Promise<Facts> => {
    if (size <= MAX_FILE_BYTES) await readEntry(zip, reader, entry, sink);
    return { size, executable: versionMadeBy >>> 8 === UNIX && (mode & 0o111) !== 0 };
  };
  return {
    path: composed(entry.fileNameRaw.toString()).replaceAll('\\', '/'),
    isFile: [0, REGULAR].includes(mode & FILE_TYPE),
    read,
  };
}

async function listArchive(file: string, descriptor: number): Promise<Listing> {
  const reader = new WindowReader(file, descriptor);
  const options = { decodeStrings: false, autoClose: false };
  const zip = await fromRandomAccessReaderPromise(reader, fs.fstatSync(descriptor).size, options);
  const members: Member[] = [];
  const passedOver = new Set<string>();
  for await (const entry of zip.eachEntry()) {
    const member = memberOf(zip, reader, entry);
    const isFolder = member.path.endsWith('/') && !isUnsafePath(member.path.slice(0, -1));
    // The Finder puts this folder beside whatever it compresses.
    if (member.path.startsWith(FINDER_FOLDER) && !isUnsafePath(member.path)) passedOver.add(FINDER_FOLDER);
    else if (!isFolder && members.push(member) > MAX_FILES) break;
  }
  const top = members.map(({ path }) => /^([^/]+)\/SKILL\.md$/.exec(path)?.[1]).find(Boolean);
  const listing = { members, passedOver: [...passedOver], problems: [] };
  if (top === undefined || isUnsafePath(top) || members.some(({ path }) => path === 'SKILL.md')) return listing;
  // What lies beside the skill's folder is named as seen from inside it.
  for (const member of members)
    member.path = member.path.startsWith(`${top}/`) ? member.path.slice(top.length + 1) : `../${member.path}`;
  return { ...listing, top };
}

/** Lends `work` the listing of an archive. One that cannot be listed holds nothing, and says why. */
export async function withArchive<Result>(file: string, work: (listing: Listing) => Promise<Result>): Promise<Result> {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const damaged = (error: unknown): Listing => {
    const message = `The archive is cut off or not a ZIP: ${messageOf(error).replace(/\..*/s, '')}.`;
    return { members: [], passedOver: [], problems: [{ code: 'damaged', path: '', message, hint: 'Get it again.' }] };
  };
  try {
    return await work(await listArchive(file, descriptor).catch(damaged));
  } finally {
    fs.closeSync(descriptor);
  }
}
