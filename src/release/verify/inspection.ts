import { createHash, type Hash, hash } from 'node:crypto';
import { messageOf } from '../../store/errors.js';
import type { FileRecord } from '../manifest.js';
import { type Problem, problemAt } from '../problem.js';
import { cuesFor, isPlain, type Screen, screensFor } from '../refusals/content.js';
import { oversized } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { packingOf } from '../refusals/packing.js';
import { refusalByPassword } from '../refusals/passwords.js';
import type { Facts, Member } from './listing.js';
import { Shelf } from './shelf.js';
import { MAX_HELD_BYTES, needsWhole, WholeSearch } from './whole.js';

const OF_NOTHING = hash('sha256', '');

export interface Rules {
  /** The author's home folder, where the author is the one who asks. */
  home: string | undefined;
  /** It seeks plain passwords, and searches compressed files too. */
  isThorough: boolean;
}

/** What the inspections of one skill share. */
export interface Tools {
  screenOf: (path: string) => Screen;
  shelf: Shelf<Inspection>;
  search: WholeSearch | undefined;
  /** By each member's place. The first reason to refuse one stands. */
  refusals: (Problem | undefined)[];
}

export function toolsFor({ home, isThorough }: Rules): Tools {
  const screenOf = screensFor(home, isThorough);
  const shelf = new Shelf<Inspection>(cuesFor(home, isThorough), (inspection, content) =>
    inspection.screen(content, true),
  );
  return { screenOf, shelf, search: isThorough ? new WholeSearch(screenOf) : undefined, refusals: [] };
}

const byName = ({ path, isFile }: Member): Problem | undefined =>
  isFile
    ? refusalByName(path)
    : problemAt(path, 'link_refused', 'is a link or a device', 'Put a regular file in its place.');

/** Judges one member's name, and hashes and screens it chunk by chunk. */
export class Inspection {
  /** How many bytes it has taken. */
  bytes = 0;
  /** The bytes of a file that can be searched only whole. */
  private held?: Buffer[];
  private ofAll = OF_NOTHING;
  private running?: Hash;
  private ownScreen?: Screen;

  constructor(
    private readonly member: Member,
    private readonly place: number,
    private readonly tools: Tools,
  ) {
    tools.refusals[place] = byName(member);
  }

  /** Gives the file if all of it could be read, and a promise only where there is something to wait for. */
  read(): FileRecord | undefined | Promise<FileRecord | undefined> {
    if (!this.member.isFile) return undefined;
    try {
      const facts = this.member.read((chunk, isAll) => this.take(chunk, isAll));
      return facts instanceof Promise || this.held ? this.endLater(facts) : this.end(facts);
    } catch (error) {
      return this.fail(error);
    }
  }

  /** Reads a file that has a ticket, and gives it only if all of it could be read and searched. What is compressed or long is left for `read`. */
  skim(): FileRecord | undefined {
    try {
      const facts = this.member.read((chunk, isAll) => this.take(chunk, isAll)) as Facts;
      const [head] = this.held ?? [];
      if (head && (packingOf(head) || head.length < facts.size)) return undefined;
      if (head) this.tools.refusals[this.place] ??= refusalByPassword(this.member.path, head);
      return this.end(facts);
    } catch (error) {
      return this.fail(error);
    }
  }

  screen(chunk: Buffer, isAll?: boolean): void {
    try {
      this.ownScreen ??= this.tools.screenOf(this.member.path);
      this.tools.refusals[this.place] ??= this.ownScreen(chunk, isAll);
    } catch (error) {
      this.fail(error);
    }
  }

  private take(chunk: Buffer, isAll?: boolean): void {
    const { path } = this.member;
    // Most files are one chunk, and an object to hash each would cost more than the hashing.
    if (isAll) this.ofAll = hash('sha256', chunk);
    else this.running = (this.running ?? createHash('sha256')).update(chunk);
    if (this.tools.search && this.bytes === 0 && needsWhole(path, chunk, isAll)) this.held = [];
    if (this.held && this.bytes < MAX_HELD_BYTES) this.held.push(Buffer.from(chunk));
    this.bytes += chunk.length;
    const isShelved = isAll && !this.held && isPlain(path, chunk) && this.tools.shelf.takes(this, chunk);
    if (!isShelved) this.screen(chunk, isAll);
  }

  private end({ size, executable }: Facts): FileRecord | undefined {
    const { path } = this.member;
    const tooLarge = oversized(path, size);
    const sha256 = this.running?.digest('hex') ?? this.ofAll;
    if (!tooLarge) return executable ? { path, size, sha256, executable } : { path, size, sha256 };
    this.tools.refusals[this.place] = tooLarge;
    return undefined;
  }

  private async endLater(reading: Facts | Promise<Facts>): Promise<FileRecord | undefined> {
    const { search, refusals } = this.tools;
    try {
      const file = this.end(await reading);
      if (this.held) refusals[this.place] ??= await search?.refusalIn(this.member.path, this.bytes, this.held);
      return file;
    } catch (error) {
      return this.fail(error);
    }
  }

  private fail(error: unknown): undefined {
    const what = `cannot be read: ${messageOf(error)}`;
    this.tools.refusals[this.place] ??= problemAt(this.member.path, 'unreadable', what, 'Get it again.');
  }
}
