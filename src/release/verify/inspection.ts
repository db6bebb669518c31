import { createHash, type Hash, hash } from 'node:crypto';
import { messageOf } from '../../store/errors.js';
import { type Problem, problemAt } from '../problem.js';
import type { Screen } from '../refusals/content.js';
import type { Facts } from './listing.js';
import { MAX_HELD_BYTES, needsWhole } from './whole.js';

const OF_NOTHING = hash('sha256', '');

/** Hashes and screens one file, chunk by chunk. */
export class Inspection {
  /** Known once all of it has been read. */
  facts?: Facts;
  /** The bytes of a file that can be searched only whole. */
  held?: Buffer[];
  bytes = 0;
  private ofAll = OF_NOTHING;
  private running?: Hash;

  constructor(
    readonly path: string,
    public refusal: Problem | undefined,
    private readonly screen: Screen,
    private readonly isThorough: boolean,
  ) {}

  take(chunk: Buffer, isAll?: boolean): void {
    // Most files are one chunk, and an object to hash each would cost more than the hashing.
    if (isAll) this.ofAll = hash('sha256', chunk);
    else this.running = (this.running ?? createHash('sha256')).update(chunk);
    if (this.isThorough && this.bytes === 0 && needsWhole(this.path, chunk, isAll)) this.held = [];
    if (this.held && this.bytes < MAX_HELD_BYTES) this.held.push(Buffer.from(chunk));
    this.bytes += chunk.length;
    this.refusal ??= this.screen(chunk, isAll);
  }

  fail(error: unknown): void {
    this.refusal = problemAt(this.path, 'unreadable', `cannot be read: ${messageOf(error)}`, 'Get it again.');
  }

  sha256(): string {
    return this.running?.digest('hex') ?? this.ofAll;
  }
}
