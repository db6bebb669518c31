// Small files are read in a row, and then inspected in a row. Calls to the system empty the processor's caches, so
// taking turns for each file would make the inspection half as slow again.
import { CHUNK_BYTES } from '../refusals/content.js';
import type { Inspection } from './inspection.js';
import type { Member } from './listing.js';

const ROW_FILES = 64;

/** Reads the members in order, a few at a time. */
export class RowReader {
  /** How many members have been read, and how many bytes. */
  place = 0;
  bytes = 0;
  private readonly shelf = Buffer.allocUnsafe(4 * CHUNK_BYTES);

  constructor(
    private readonly members: readonly Member[],
    private readonly inspectionOf: (member: Member, place: number) => Inspection,
  ) {}

  /** A row ends with a file that was not put on the shelf, as its inspection may be holding much memory. */
  async nextRow(): Promise<Inspection[]> {
    const row: Inspection[] = [];
    const shelved: { inspection: Inspection; content: Buffer }[] = [];
    let used = 0;
    for (const member of this.members.slice(this.place, this.place + ROW_FILES)) {
      const inspection = this.inspectionOf(member, this.place++);
      row.push(inspection);
      if (!member.isFile) continue;
      try {
        const facts = member.read((chunk, isAll) => {
          this.bytes += chunk.length;
          if (!isAll || used + chunk.length > this.shelf.length) return inspection.take(chunk, isAll);
          this.shelf.set(chunk, used);
          shelved.push({ inspection, content: this.shelf.subarray(used, used + chunk.length) });
          used += chunk.length;
        });
        // A folder answers at once, and waiting for each of its files would show in the time.
        inspection.end(facts instanceof Promise ? await facts : facts);
      } catch (error) {
        inspection.fail(error);
      }
      const isInspected = inspection.bytes > 0;
      if (isInspected) break;
    }
    for (const { inspection, content } of shelved) inspection.take(content, true);
    return row;
  }
}
