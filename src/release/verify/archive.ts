// What an archive holds. Nothing is unpacked.
import fs from 'node:fs';
import { fromRandomAccessReaderPromise } from 'yauzl';
import { messageOf } from '../../store/errors.js';
import { MAX_FILES } from '../refusals/limits.js';
import { isUnsafePath } from '../refusals/names.js';
import { ArchiveMember, WindowReader } from './archive-member.js';
import type { Listing, Member } from './listing.js';

const FINDER_FOLDER = '__MACOSX/';

async function listArchive(file: string, descriptor: number): Promise<Listing> {
  const reader = new WindowReader(file, descriptor);
  const options = { decodeStrings: false, autoClose: false };
  const zip = await fromRandomAccessReaderPromise(reader, fs.fstatSync(descriptor).size, options);
  const members: Member[] = [];
  const passedOver = new Set<string>();
  for await (const entry of zip.eachEntry()) {
    const member = new ArchiveMember(zip, reader, entry);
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
