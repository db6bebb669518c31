import { createHash, type Hash, hash } from 'node:crypto';
import { messageOf } from '../../store/errors.js';
import type { FileRecord } from '../manifest.js';
import { type Problem, problemAt } from '../problem.js';
import type { Screen } from '../refusals/content.js';
import { oversized } from '../refusals/limits.js';
import type { Facts, Member, Sink } from './listing.js';
import { MAX_HELD_BYTES, needsWhole, type WholeSearch } from './whole.js';

const OF_NOTHING = hash('sha256', '');

/** A file that was read. It prints as JSON just as its record in a manifest does. */
export class Examined implements FileRecord {
  readonly path: string;
  readonly size: number;
  readonly sha256: string;
  readonly executable: true | undefined;
  readonly #member: Member;

  constructor(member: Member, { size, executable }: Facts, sha256: string) {
    this.path = member.path;
    this.size = size;
    this.sha256 = sha256;
    this.executable = executable || undefined;
    this.#member = member;
  }

  readAgain(sink: Sink): Facts | Promise<Facts> {
    return this.#member.read(sink);
  }
}

/** Hashes and screens one member, chunk by chunk. The first reason to refuse it stands. */
export class Inspection {
  /** How many bytes it has taken. */
  bytes = 0;
  private facts?: Facts;
  /** The bytes of a file that can be searched only whole. */
  private held?: Buffer[];
  private ofAll = OF_NOTHING;
  private running?: Hash;

  constructor(
    readonly member: Member,
    public refusal: Problem | undefined,
    private readonly screen: Screen,
    private readonly search: WholeSearch | undefined,
  ) {}

  take(chunk: Buffer, isAll?: boolean): void {
    // Most files are one chunk, and an object to hash each would cost more than the hashing.
    if (isAll) this.ofAll = hash('sha256', chunk);
    else this.running = (this.running ?? createHash('sha256')).update(chunk);
    if (this.search && this.bytes === 0 && needsWhole(this.member.path, chunk, isAll)) this.held = [];
    if (this.held && this.bytes < MAX_HELD_BYTES) this.held.push(Buffer.from(chunk));
    this.bytes += chunk.length;
    try {
      this.refusal ??= this.screen(chunk, isAll);
    } catch (error) {
      this.fail(error);
    }
  }

  /** The member was read to its end, or only measured if it is too large. */
  end(facts: Facts): void {
    const tooLarge = oversized(this.member.path, facts.size);
    if (tooLarge) this.refusal = tooLarge;
    else this.facts = facts;
  }

  fail(error: unknown): void {
    this.refusal ??= problemAt(this.member.path, 'unreadable', `cannot be read: ${messageOf(error)}`, 'Get it again.');
  }

  /** Searches a file that was held. Any other gives nothing to wait for. */
  searchWhole(): Promise<unknown> | undefined {
    if (this.refusal || !this.held) return undefined;
    return this.search?.refusalIn(this.member.path, this.bytes, this.held).then(
      (refusal) => (this.refusal = refusal),
      (error) => this.fail(error),
    );
  }

  /** Absent unless all of it could be read. */
  result(): Examined | undefined {
    return this.facts && new Examined(this.member, this.facts, this.running?.digest('hex') ?? this.ofAll);
  }
}
