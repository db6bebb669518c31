// Settings, tables and compressed files can be searched only whole, which the verifier does up to a size.
import { formatBytes, listOf, shorten } from '../../text/format.js';
import type { Problem } from '../problem.js';
import type { CompressedSearch } from '../refusals/compressed.js';
import type { Screen } from '../refusals/content.js';
import { packingOf } from '../refusals/packing.js';
import { mayHoldPassword, refusalByPassword } from '../refusals/passwords.js';

/** Of one file, or one member of it. This bounds the verifier's memory. */
export const MAX_HELD_BYTES: number = 16 * 2 ** 20;

export const needsWhole = (path: string, head: Buffer, isAll = false): boolean =>
  packingOf(head) !== undefined || mayHoldPassword(path, isAll ? head : undefined);

/** The search of one skill. */
export class WholeSearch {
  private compressed?: CompressedSearch;
  private readonly tooLarge: string[] = [];

  constructor(private readonly screenOf: (path: string) => Screen) {}

  /** `chunks` are all of the file, or the first ones of a file that is too large. */
  async refusalIn(path: string, size: number, chunks: Buffer[]): Promise<Problem | undefined> {
    const isPacked = packingOf(chunks[0] as Buffer) !== undefined;
    if (size > MAX_HELD_BYTES) {
      if (isPacked) this.tooLarge.push(path);
      return undefined;
    }
    if (!isPacked) return refusalByPassword(path, Buffer.concat(chunks));
    const { CompressedSearch } = await import('../refusals/compressed.js');
    this.compressed ??= new CompressedSearch(this.screenOf, MAX_HELD_BYTES);
    return this.compressed.refusalIn(path, Buffer.concat(chunks));
  }

  notChecked(): string[] {
    const names = [...this.tooLarge, ...(this.compressed?.tooLarge ?? [])];
    if (names.length === 0) return [];
    return [`what is compressed and over ${formatBytes(MAX_HELD_BYTES)}: ${shorten(listOf(names), 300)}`];
  }
}
