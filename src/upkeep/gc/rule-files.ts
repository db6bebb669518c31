// Where rule files lie besides a project's top folder, and the files that they take in.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, upwardsFrom } from '../../files/paths.js';
import { PROJECT_MEMORY } from '../../hosts/memory-files.js';
import { SKIPPED_FOLDERS } from '../../skill/contents.js';
import { type Context, resolvePath } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';

/** In each project, nearest first. */
const MAX_FOLDERS = 10_000;
const RULE_NAMES = new Set(['AGENTS.override.md', ...PROJECT_MEMORY.map(({ file }) => file.split('/')[0])]);
const IMPORT = /(?<![\w@])@((?:\\ |[^\s`"'()<>[\]，。；])+)/g;

function entriesIn(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    // A host cannot enter it either.
    if (systemCode(error)) return [];
    throw error;
  }
}

/** The projects, the folders above them, and those below that have rules of their own, as a monorepo's parts do. */
export function ruledFolders(context: Context, projects: readonly string[]): string[] {
  const ruled = new Set(projects.flatMap(upwardsFrom));
  const searched = new Set<string>();
  // A conversation that began in the home folder does not make a project of all that lies in it.
  for (const project of projects.filter((folder) => !isInside(folder, context.userHome))) {
    const pending = [project];
    for (const folder of pending) {
      if (searched.has(folder)) continue;
      searched.add(folder);
      for (const entry of entriesIn(folder)) {
        const { name } = entry;
        if (RULE_NAMES.has(name)) ruled.add(folder);
        const isEntered = entry.isDirectory() && !name.startsWith('.') && !SKIPPED_FOLDERS.has(name);
        if (isEntered && pending.length < MAX_FOLDERS) pending.push(path.join(folder, name));
      }
    }
  }
  return [...ruled];
}

/** The files that a rule file takes in with `@path`. */
export function importsOf(context: Context, file: string, text: string): string[] {
  const beside = { ...context, cwd: path.dirname(file) };
  return Array.from(text.matchAll(IMPORT), ([, typed = '']) =>
    resolvePath(beside, typed.replaceAll('\\ ', ' ').replace(/#.*|[.,:;!?*]{1,4}$/, '')),
  ).filter((imported) => fs.existsSync(imported) && fs.statSync(imported).isFile());
}
