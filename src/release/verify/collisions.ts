import { type Problem, problemAt } from '../problem.js';
import { isAscii, type Member } from './listing.js';

/** Upper case first, so that `ß` meets `ss`. */
const folded = (path: string): string => (isAscii(path) ? path : path.toUpperCase().normalize('NFC')).toLowerCase();

/** Files, or folders on the way to them, that a disk which ignores case or Unicode form would take for one. */
export function collisions(members: readonly Member[]): Problem[] {
  const claimed = new Map<string, string>();
  const problems: Problem[] = [];
  const claim = (path: string, spelling: string): void => {
    const key = folded(path);
    const rival = claimed.get(key);
    if (rival === undefined) claimed.set(key, spelling);
    else if (rival === spelling)
      problems.push(problemAt(path, 'path_collision', 'is there twice, perhaps in two Unicode forms', 'Keep one.'));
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
