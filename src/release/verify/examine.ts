// Reads every member once, to hash it and to screen it.
import { createHash, type Hash, hash } from 'node:crypto';
import { messageOf } from '../../store/errors.js';
import { type Problem, problemAt } from '../problem.js';
import { screensFor } from '../refusals/content.js';
import { overfull, oversized } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import type { Facts, Member } from './listing.js';
import { MAX_HELD_BYTES, needsWhole, WholeSearch } from './whole.js';

export interface Examined extends Facts {
  member: Member;
  path: string;
  sha256: string;
}

const OF_NOTHING = hash('sha256', '');

/** The tree digest: `sha256sum`'s line for each file, in the order of the paths' bytes, hashed. */
export function treeDigest(files: readonly { path: string; sha256: string }[]): string {
  // Strings compare as their UTF-8 bytes do until they hold a character beyond U+D7FF.
  const isPlain = files.every(({ path }) => !/[\ud800-\uffff]/.test(path));
  const sorted = files.toSorted((a, b) =>
    isPlain ? (a.path < b.path ? -1 : 1) : Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)),
  );
  return hash('sha256', sorted.map(({ path, sha256 }) => `${sha256}  ${path}\n`).join(''));
}

/** Files, or folders on the way to them, that a disk which ignores case or Unicode form would take for one. */
function collisions(members: readonly Member[]): Problem[] {
  const claimed = new Map<string, string>();
  const problems: Problem[] = [];
  const claim = (path: string, spelling: string): void => {
    const key = path.toUpperCase().normalize('NFC');
    const rival = claimed.get(key);
    if (rival === undefined) claimed.set(key, spelling);
    else
      problems.push(problemAt(path, 'path_collision', `and ${rival} are one name on macOS or Windows`, 'Rename one.'));
  };
  const folders = new Set<string>();
  for (const { path } of members) {
    claim(path, path);
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const folder = path.slice(0, end);
      if (folders.size === folders.add(folder).size) break;
      claim(folder, `${folder}/`);
    }
  }
  return problems;
}

/** All that `pack` would refuse among the members, and those of them that could be read. `isThorough` searches settings and compressed files too. */
export async function examine(
  members: readonly Member[],
  home: string | undefined,
  isThorough = true,
): Promise<{ files: Examined[]; problems: Problem[]; isWhole: boolean; notChecked: string[] }> {
  const screenOf = screensFor(home);
  const search = new WholeSearch(screenOf);
  const files: Examined[] = [];
  const problems = collisions(members);
  let bytes = 0;
  for (const member of members) {
    const full = overfull(members.length, bytes);
    if (full) return { files, problems: [...problems, full], isWhole: false, notChecked: [] };
    const { path } = member;
    if (!member.isFile) {
      problems.push(problemAt(path, 'link_refused', 'is a link or a device', 'Put a regular file in its place.'));
      continue;
    }
    const screen = screenOf(path);
    // Most files are one chunk, and an object to hash each would cost more than the hashing.
    let sha256 = OF_NOTHING;
    let running: Hash | undefined;
    let refusal = refusalByName(path);
    let held: Buffer[] | undefined;
    const start = bytes;
    try {
      const reading = member.read((chunk, isAll) => {
        if (isAll) sha256 = hash('sha256', chunk);
        else running = (running ?? createHash('sha256')).update(chunk);
        if (isThorough && bytes === start && needsWhole(path, chunk, isAll)) held = [];
        if (held && bytes - start < MAX_HELD_BYTES) held.push(Buffer.from(chunk));
        bytes += chunk.length;
        refusal ??= screen(chunk, isAll);
      });
      // A folder answers at once, and waiting for each of its files would show in the time.
      const { size, executable } = reading instanceof Promise ? await reading : reading;
      const tooLarge = oversized(path, size);
      if (tooLarge) refusal = tooLarge;
      else files.push({ member, path, size, executable, sha256: running?.digest('hex') ?? sha256 });
      if (held) refusal ??= await search.refusalIn(path, size, held);
    } catch (error) {
      refusal = problemAt(path, 'unreadable', `cannot be read: ${messageOf(error)}`, 'Get it again.');
    }
    if (refusal) problems.push(refusal);
  }
  const full = overfull(members.length, bytes);
  return { files, problems: full ? [...problems, full] : problems, isWhole: true, notChecked: search.notChecked() };
}
