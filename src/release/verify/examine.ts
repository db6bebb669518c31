// Reads every member once, to hash it and to screen it.

import type { FileRecord } from '../manifest.js';
import type { Problem } from '../problem.js';
import { overfull } from '../refusals/limits.js';
import { batchesOf } from './batches.js';
import { collisions } from './collisions.js';
import { Inspection, toolsFor } from './inspection.js';
import type { Listed, Member } from './listing.js';
import { inOrder, recordsOn, type Sheet, sheetOf } from './sheets.js';

export interface Examination {
  /** The files that could be read, in order. Where there is no problem, that is every member. */
  sheets: Sheet[];
  problems: Problem[];
  /** False where a limit cut it short. */
  isWhole: boolean;
  checked: string[];
  notChecked: string[];
}

const ONLY_THOROUGH = 'plain passwords, and the inside of ZIP, gzip and tar files';

/** All that `pack` would refuse among the members. `isThorough` seeks plain passwords, and searches compressed files too. */
export async function examine(
  listed: Listed,
  home: string | undefined,
  { isThorough = true } = {},
): Promise<Examination> {
  const { members } = listed;
  const tools = toolsFor({ home, isThorough });
  const { shelf, search, refusals } = tools;
  const sheets: Sheet[] = [];
  let [inspected, bytes] = [0, 0];
  /** Reads those of the members that are not known. */
  const completed = async (batch: readonly Member[], known: (FileRecord | null)[]): Promise<Sheet> => {
    const files = known.filter((file) => file !== null);
    for (const member of batch.filter((_, place) => !known[place])) {
      if (overfull(members.length, bytes)) break;
      const inspection = new Inspection(member, inspected++, tools);
      // Most files answer at once, and waiting for each would show in the time.
      const reading = inspection.read();
      const file = reading instanceof Promise ? await reading : reading;
      if (file) files.push(file);
      bytes += inspection.bytes;
    }
    return sheetOf(inOrder(files));
  };
  const batches = batchesOf(listed, { home, isThorough });
  const clashes = collisions(members);
  for (const [batch, cleared] of batches) {
    if (overfull(members.length, bytes)) break;
    bytes += cleared?.bytes ?? 0;
    sheets.push(cleared?.files === batch.length ? cleared : await completed(batch, cleared ? recordsOn(cleared) : []));
  }
  shelf.clear();
  const full = overfull(members.length, bytes);
  const problems = [...clashes, ...refusals, full].filter((problem) => problem !== undefined);
  const screened = `names, links, sizes, secrets and private files${home ? ', and paths of your home folder' : ''}`;
  return {
    sheets,
    problems,
    isWhole: !full,
    checked: [screened, ...(search ? [ONLY_THOROUGH] : [])],
    notChecked: search?.notChecked() ?? [ONLY_THOROUGH],
  };
}
