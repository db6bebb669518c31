// Looks for private files and secrets inside ZIP, gzip and tar files, which a search of their bytes would miss.
import path from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import { readZip } from '../../files/zip.js';
import { SkillwrightError } from '../../store/errors.js';
import { formatBytes, formatNumber } from '../../text/format.js';
import { type Problem, problemAt } from '../problem.js';
import { refusalByContent, type Screen, screensFor } from './content.js';
import { MAX_FILES, MAX_TOTAL_BYTES } from './limits.js';
import { MOVE_IT_OUT, privacyByName } from './names.js';
import { packingOf } from './packing.js';

const MAX_DEPTH = 4;
const MAX_UNPACKED_BYTES = 2 * MAX_TOTAL_BYTES;
const LIMITS = `${formatBytes(MAX_UNPACKED_BYTES)}, ${formatNumber(MAX_FILES)} members or ${MAX_DEPTH} levels`;
/** A member cannot well be renamed, so a name that is only likely to be private is left to the search of its content. */
const IN_DOUBT = /\.(?:pem|log|npmrc)(?:\.gz)?$/i;
/** Excel notes the folder in which a workbook was saved, and offers no way to leave that out. */
const NOTES_ITS_FOLDER = 'xl/workbook.xml';
const UNPACK_IT = 'Ship its files unpacked or in a plain ZIP, or move it out of the skill and say where to get it.';

interface Member {
  path: string;
  bytes: number;
  read: () => Buffer;
}

/** What is damaged cannot be opened by those who get it either. Any other failure leaves something unsearched. */
const isDamage = (error: unknown): boolean =>
  error instanceof SkillwrightError ? error.code === 'zip_damaged' : !(error instanceof RangeError);

/** A project's template may well hold an `.npmrc`, and only some of npm's tokens have a shape. */
function npmLoginIn(file: string, content: Buffer): Problem | undefined {
  const hasLogin =
    /\.npmrc$/i.test(file) && /_(?:auth|authToken|password) *= *["']?[^\s"'$<]/i.test(content.toString('latin1'));
  return hasLogin ? problemAt(file, 'private_file', 'holds a login', MOVE_IT_OUT) : undefined;
}

/** The search of one skill. All its archives draw on one allowance, so nesting multiplies nothing. */
export class CompressedSearch {
  /** The members that were passed over for their size. */
  readonly tooLarge: string[] = [];
  private bytesLeft = MAX_UNPACKED_BYTES;
  private membersLeft = MAX_FILES;

  constructor(
    private readonly screenOf: (path: string) => Screen,
    private readonly maxMemberBytes: number = MAX_UNPACKED_BYTES,
  ) {}

  /** The first reason to refuse the file for what is packed in it. */
  async refusalIn(file: string, bytes: Buffer): Promise<Problem | undefined> {
    try {
      const problem = await this.search(file, bytes, 0);
      return problem && { ...problem, path: file };
    } catch (error) {
      const isLimit = !(error instanceof SkillwrightError) || error.code === 'zip_too_large';
      const why = isLimit ? `the skill's archives hold more than ${LIMITS}` : error.message.replace(/\.$/, '');
      return problemAt(file, 'unsearchable', `cannot be searched for secrets: ${why}`, UNPACK_IT);
    }
  }

  private async search(archive: string, bytes: Buffer, depth: number): Promise<Problem | undefined> {
    const members = await this.unlessDamaged(() => this.membersOf(archive, bytes));
    for (const member of members ?? []) {
      if (depth >= MAX_DEPTH || --this.membersLeft < 0) throw new RangeError('past the limit');
      const shown = `${archive}!${member.path}`;
      const named = IN_DOUBT.test(member.path) ? undefined : privacyByName(member.path);
      if (named) return { ...named, message: `${archive}!${named.message}` };
      if (member.bytes > this.maxMemberBytes) {
        this.tooLarge.push(shown);
        continue;
      }
      const content = await this.unlessDamaged(member.read);
      const screenOf = member.path === NOTES_ITS_FOLDER ? screensFor(undefined) : this.screenOf;
      const problem =
        content &&
        ((await this.search(shown, content, depth + 1)) ??
          refusalByContent(shown, content, screenOf) ??
          npmLoginIn(shown, content));
      if (problem) return problem;
    }
    return undefined;
  }

  private async unlessDamaged<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (isDamage(error)) return undefined;
      throw error;
    }
  }

  private async membersOf(archive: string, bytes: Buffer): Promise<Member[]> {
    const packing = packingOf(bytes);
    if (packing === 'zip') {
      const members = await readZip(bytes, archive, {
        maxBytes: this.bytesLeft,
        maxMembers: MAX_FILES,
        neverUnpacked: true,
      });
      for (const member of members) this.bytesLeft -= member.bytes;
      return members;
    }
    if (packing === 'gzip') return [this.gzipMember(archive, bytes)];
    if (packing === undefined) return [];
    if (packing === 'tar') return tarMembers(bytes);
    const message = `${archive} is compressed with ${packing}, and only ZIP, gzip and tar are opened.`;
    throw new SkillwrightError({ code: 'unsearchable', message, hint: UNPACK_IT });
  }

  /** Only inflating it shows its size. */
  private gzipMember(archive: string, bytes: Buffer): Member {
    const name = path.posix
      .basename(archive.replaceAll('!', '/'))
      .replace(/\.tgz$/i, '.tar')
      .replace(/\.gz$/i, '');
    const most = Math.min(this.bytesLeft, this.maxMemberBytes);
    const content = gunzipUpTo(most, bytes);
    const size = content?.length ?? most + 1;
    if (size > this.bytesLeft) throw new RangeError('past the limit');
    this.bytesLeft -= size;
    return { path: name, bytes: size, read: () => content as Buffer };
  }
}

/** Undefined where it holds more. One that is cut off still gives all that came before the cut. */
function gunzipUpTo(maxOutputLength: number, bytes: Buffer): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function tarMembers(bytes: Buffer): Member[] {
  // The parser reads the whole of the underlying memory, and takes a member that is cut off for a fault of range.
  const own = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  try {
    return parseTar(own)
      .filter(({ type }) => type === 'file')
      .map(({ name, data = new Uint8Array() }) => ({
        path: name,
        bytes: data.length,
        read: () => Buffer.from(data.buffer, data.byteOffset, data.length),
      }));
  } catch (error) {
    // A tar file is not compressed, so its bytes are searched as they are.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
