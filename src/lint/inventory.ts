import fs from 'node:fs';
import path from 'node:path';
import { stampOf, type Watched } from '../files/stamp.js';
import type { Found } from '../library/walk.js';
import { SKIPPED_FOLDERS } from '../skill/contents.js';
import { SKILL_FILE } from '../skill/document.js';

export const MAX_ENTRIES = 10_000;

/** What lies in a skill's folder beside its own Markdown file. */
export interface Inventory {
  /** By path from the folder, in NFC, with `/`. Links are not followed, and a skill inside is not entered. */
  entries: Map<string, { file: string; kind: 'file' | 'folder' | 'link' }>;
  /** Folders that could not be listed, or not within the limit. */
  unlisted: string[];
  /** Stamps from before anything was read. */
  watched: Watched;
}

export function takeInventory({ file: skillFile, aloneStamp }: Found): Inventory {
  const inventory: Inventory = { entries: new Map(), unlisted: [], watched: [] };
  const top = path.dirname(skillFile);
  const pending = [{ folder: top, prefix: '' }];
  inventory.watched.push([top, aloneStamp ?? stampOf(top)]);
  if (aloneStamp !== undefined) return inventory;
  for (const { folder, prefix } of pending) {
    const listed = list(folder);
    if (!listed || inventory.entries.size + listed.length > MAX_ENTRIES) inventory.unlisted.push(folder);
    else if (prefix === '' || !listed.some(({ name }) => name === SKILL_FILE)) {
      for (const entry of listed) {
        const file = folder + path.sep + entry.name;
        if (file === skillFile || SKIPPED_FOLDERS.has(entry.name)) continue;
        const route = prefix + entry.name.normalize('NFC');
        const kind = entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file';
        inventory.entries.set(route, { file, kind });
        inventory.watched.push([file, stampOf(file)]);
        if (kind === 'folder') pending.push({ folder: file, prefix: `${route}/` });
      }
    }
  }
  return inventory;
}

function list(folder: string): fs.Dirent[] | undefined {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // The caller reports it, and checks the rest.
    return undefined;
  }
}
