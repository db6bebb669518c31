import path from 'node:path';
import { hashText } from '../text/hash.js';

/** Stands for a folder's name. The name itself would keep its whole text in memory. */
export const tagOf = (folder: string): number => hashText(path.basename(folder));

/** The tags of the folders in `parent` that a path in the text may lead to. A name may have spaces or end at one. */
export function foldersNamed(parent: string, text: string): number[] {
  const lead = path.basename(parent);
  const named = new Set<string>();
  for (const slash of '/\\')
    for (let at = text.indexOf(slash); at >= 0; at = text.indexOf(slash, at + 1)) {
      if (!text.endsWith('..', at) && !text.endsWith(lead, at)) continue;
      const [whole = ''] = /^[^/\\\n"'`]*/.exec(text.slice(at + 1, at + 256)) ?? [];
      named.add(whole).add(whole.replace(/\.?(?:[\s),;&|].*)?$/, ''));
    }
  return Array.from(named, tagOf);
}
