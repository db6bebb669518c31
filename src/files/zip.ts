import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromBufferPromise, getFileNameLowLevel, validateFileName, type ZipFile } from 'yauzl';
import { messageOf, SkillwrightError } from '../store/errors.js';
import { formatBytes, formatNumber } from '../text/format.js';
import { readsAsGbk } from '../text/gbk.js';

export interface ZipMember {
  /** Relative, in NFC, with `/`. It never leaves the folder that it is joined to. */
  path: string;
  bytes: number;
  executable: boolean;
  /** Only ever true with `neverUnpacked`. */
  isLink: boolean;
  /** Inflates it, to no more than `bytes`, and checks its CRC. */
  read: () => Buffer;
}

export interface ZipOptions {
  maxMembers?: number;
  /** Of all members together, inflated. */
  maxBytes?: number;
  /** The members are never written to disk, so links and names that collide there do no harm. */
  neverUnpacked?: boolean;
}

const MAX_RATIO = 200;
/** Below this size no ratio does harm, and small files of one repeated line are common. */
const HARMLESS_BYTES = 8 * 2 ** 20;
const STORED = 0;
const DEFLATED = 8;
const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const ANY_RUN_BIT = 0o111;
/** The top folder itself, and the empty file by which macOS gives a folder an icon. Harmless, though their names are not. */
const NO_MEMBER = /^\/$|(?:^|\/)(?:\._)?Icon\r$/;

const HINTS = {
  zip_too_large: 'Unpack it yourself, and give the part that you need.',
  zip_bomb: 'Do not unpack it unless you trust where it came from.',
  zip_unsafe_path: 'Do not unpack it; ask for an archive of plain files with relative names.',
  zip_encrypted: 'Unpack it with its password, and give the folder.',
  zip_damaged: 'Download it again, or pack it again as a plain ZIP.',
};

function refusal(code: keyof typeof HINTS, archive: string, what: string): SkillwrightError {
  return new SkillwrightError({ code, message: `${archive} ${what}.`, hint: HINTS[code] });
}

/** The most that so many packed bytes may grow to. */
export function mostInflated(packed: number): number {
  return Math.max(HARMLESS_BYTES, MAX_RATIO * packed);
}

const isBomb = (bytes: number, packed: number): boolean => bytes > mostInflated(packed);

const UNICODE_NAME = 0x7075;

/** Many programs write UTF-8 names without the flag that says so, and Windows ones write backslashes, and GBK in China. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const isGbk = !isUtf8(fileNameRaw) && !extraFields.some(({ id }) => id === UNICODE_NAME) && readsAsGbk(fileNameRaw);
  const name = isGbk ? Buffer.from(new TextDecoder('gbk').decode(fileNameRaw)) : fileNameRaw;
  const flags = isUtf8(name) ? generalPurposeBitFlag | 0x800 : generalPurposeBitFlag;
  return getFileNameLowLevel(flags, name, extraFields, false).normalize('NFC');
}

function checkEntry(archive: string, name: string, entry: Entry): void {
  if (validateFileName(name) !== null || /\p{Cc}/u.test(name))
    throw refusal('zip_unsafe_path', archive, `holds ${JSON.stringify(name)}, which is not a safe relative path`);
  if (entry.isEncrypted()) throw refusal('zip_encrypted', archive, `is encrypted, at ${name}`);
  if (isBomb(entry.uncompressedSize, entry.compressedSize))
    throw refusal('zip_bomb', archive, `holds ${name}, which would grow more than ${MAX_RATIO} times`);
}

function inflate(archive: string, name: string, entry: Entry, packed: Buffer): Buffer {
  try {
    const { compressionMethod: method, uncompressedSize: size } = entry;
    if (method !== STORED && method !== DEFLATED) throw new Error(`compression method ${method} is not supported`);
    const content = method === STORED ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (content.length !== size || crc32(content) !== entry.crc32) throw new Error('its size or checksum is wrong');
    return content;
  } catch (error) {
    const why = error instanceof RangeError ? 'it is larger than it claims' : messageOf(error);
    throw refusal('zip_damaged', archive, `holds ${name}, which cannot be read: ${why}`);
  }
}

async function listMembers(zip: ZipFile, content: Buffer, archive: string): Promise<ZipMember[]> {
  const members: ZipMember[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (NO_MEMBER.test(name)) continue;
    checkEntry(archive, name, entry);
    const path = name.replace(/(?<=^|\/)\.?\//g, '');
    if (name.endsWith('/')) continue;
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const mode = entry.externalFileAttributes >>> 16;
    members.push({
      path,
      bytes: entry.uncompressedSize,
      executable: (mode & ANY_RUN_BIT) !== 0,
      isLink: (mode & FILE_TYPE) === LINK,
      read: () => inflate(archive, path, entry, content.subarray(start, start + entry.compressedSize)),
    });
  }
  return members;
}

function checkUnpackable(archive: string, members: readonly ZipMember[]): void {
  const seen = new Set<string>();
  for (const { path, isLink } of members) {
    if (isLink) throw refusal('zip_unsafe_path', archive, `holds ${path}, which is a link`);
    if (seen.size === seen.add(path.toUpperCase()).size)
      throw refusal('zip_unsafe_path', archive, `holds ${path} twice, or under two names that differ only in case`);
  }
}

/** The files in a ZIP, once the whole has passed every check. Nothing is inflated yet. `archive` names it in errors. */
export async function readZip(content: Buffer, archive: string, options: ZipOptions = {}): Promise<ZipMember[]> {
  const { maxMembers = 100_000, maxBytes = 2 ** 30, neverUnpacked = false } = options;
  try {
    const zip = await fromBufferPromise(content, { decodeStrings: false });
    if (zip.entryCount > maxMembers)
      throw refusal('zip_too_large', archive, `holds more than ${formatNumber(maxMembers)} members`);
    const members = await listMembers(zip, content, archive);
    const bytes = members.reduce((sum, member) => sum + member.bytes, 0);
    // Members may share their packed bytes, so the whole is checked as well as each.
    if (isBomb(bytes, content.length)) throw refusal('zip_bomb', archive, `would grow more than ${MAX_RATIO} times`);
    if (bytes > maxBytes) throw refusal('zip_too_large', archive, `would unpack to more than ${formatBytes(maxBytes)}`);
    if (!neverUnpacked) checkUnpackable(archive, members);
    return members;
  } catch (error) {
    if (error instanceof SkillwrightError) throw error;
    throw refusal('zip_damaged', archive, `is cut off or not a ZIP (${messageOf(error).replace(/\..*/s, '')})`);
  }
}
