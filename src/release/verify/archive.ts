// What an archive holds. Nothing is unpacked.
import fs from 'node:fs';
import type { Worker } from 'node:worker_threads';
import { type Entry, fromRandomAccessReaderPromise, RandomAccessReader } from 'yauzl';
import { messageOf } from '../../store/errors.js';
import { MAX_FILES } from '../refusals/limits.js';
import { isUnsafePath } from '../refusals/names.js';
import { ArchiveMember } from './archive-member.js';
import { ArchiveWindow, type OpenArchive } from './archive-window.js';
import { FILES_WORTH_A_THREAD, newHelper } from './helper.js';
import { composed, type Listing, type Member } from './listing.js';

const FINDER_FOLDER = '__MACOSX/';
const UNIX = 3;
const FILE_TYPE = 0o170000;
const REGULAR = 0o100000;

class DirectoryReader extends RandomAccessReader {
  constructor(private readonly window: ArchiveWindow) {
    super();
  }

  override read(into: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    try {
      into.set(this.window.bytesAt(position, length), offset);
    } catch (error) {
      return done(error as Error);
    }
    done(null);
  }
}

function memberOf(listed: Entry, window: ArchiveWindow): ArchiveMember {
  const { fileNameRaw } = listed;
  const mode = listed.externalFileAttributes >>> 16;
  const entry = {
    name: fileNameRaw.toString('latin1'),
    offset: listed.relativeOffsetOfLocalHeader,
    length: listed.compressedSize,
    size: listed.uncompressedSize,
    checksum: listed.crc32,
    method: listed.isEncrypted() ? null : listed.compressionMethod,
    executable: listed.versionMadeBy >>> 8 === UNIX && (mode & 0o111) !== 0,
  };
  const path = composed(fileNameRaw.toString()).replaceAll('\\', '/');
  return new ArchiveMember(path, [0, REGULAR].includes(mode & FILE_TYPE), entry, window);
}

async function listArchive(archive: OpenArchive, started?: Worker): Promise<Listing> {
  const window = new ArchiveWindow(archive);
  const options = { decodeStrings: false, autoClose: false };
  const zip = await fromRandomAccessReaderPromise(new DirectoryReader(window), archive.size, options);
  const helper = started ?? (zip.entryCount >= FILES_WORTH_A_THREAD ? newHelper() : undefined);
  const members: Member[] = [];
  const passedOver = new Set<string>();
  for await (const entry of zip.eachEntry()) {
    const member = memberOf(entry, window);
    const isFolder = member.path.endsWith('/') && !isUnsafePath(member.path.slice(0, -1));
    // The Finder puts this folder beside whatever it compresses.
    if (member.path.startsWith(FINDER_FOLDER) && !isUnsafePath(member.path)) passedOver.add(FINDER_FOLDER);
    else if (!isFolder && members.push(member) > MAX_FILES) break;
  }
  const top = members.map(({ path }) => /^([^/]+)\/SKILL\.md$/.exec(path)?.[1]).find(Boolean);
  const listing = { members, passedOver: [...passedOver], problems: [], helper, origin: archive };
  if (top === undefined || isUnsafePath(top) || members.some(({ path }) => path === 'SKILL.md')) return listing;
  // What lies beside the skill's folder is named as seen from inside it.
  for (const member of members)
    member.path = member.path.startsWith(`${top}/`) ? member.path.slice(top.length + 1) : `../${member.path}`;
  return { ...listing, top };
}

/** Lends `work` the listing of an archive. One that cannot be listed holds nothing, and says why. */
export async function withArchive<Result>(
  file: string,
  helper: Worker | undefined,
  work: (listing: Listing) => Promise<Result>,
): Promise<Result> {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const damaged = (error: unknown): Listing => {
    const message = `The archive is cut off or not a ZIP: ${messageOf(error).replace(/\..*/s, '')}.`;
    return { members: [], passedOver: [], problems: [{ code: 'damaged', path: '', message, hint: 'Get it again.' }] };
  };
  try {
    return await work(
      await listArchive({ file, descriptor, size: fs.fstatSync(descriptor).size }, helper).catch(damaged),
    );
  } finally {
    fs.closeSync(descriptor);
  }
}
