import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { SKIPPED_FOLDERS } from '../skill/contents.js';
import { type Context, resolvePath } from '../store/context.js';
import { type Diagnostic, diagnose, SkillwrightError, systemCode } from '../store/errors.js';
import { isWorkspace } from '../workspace/workspace.js';

/** Office's lock on an open document, and macOS's notes on a file. Each has the ending of the real one. */
const COMPANION = /^(?:~\$|\._)/;

/** A file, something that is passed over, or with `trouble` something that may not or cannot be read. */
export interface Walked {
  path: string;
  isLeftOut?: true;
  trouble?: Diagnostic;
}

/** The absolute form of a typed path. The folders above it are resolved, and a link at its end is not. */
export function absolutePath(context: Context, typed: string): string {
  const file = resolvePath(context, typed);
  return path.join(realPath(path.dirname(file)) ?? path.dirname(file), path.basename(file));
}

export function existingPath(context: Context, typed: string): string {
  const file = absolutePath(context, typed);
  if (fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  throw new SkillwrightError({ code: 'not_found', message: `${file} does not exist.`, hint: 'Check the path.' });
}

/** Gives a test of whether a path is one of the roots or lies below one. Its cost does not grow with their number. */
export function underAny(roots: readonly string[]): (file: string) => boolean {
  const known = new Set(roots);
  const test = (file: string): boolean => known.has(file) || (path.dirname(file) !== file && test(path.dirname(file)));
  return roots.length === 1 ? (file) => isInside(roots[0] as string, file) : test;
}

/** Whether a folder holds no source material: version control, installed packages, or a workspace. */
export function isLeftOut(folder: string): boolean {
  return SKIPPED_FOLDERS.has(path.basename(folder)) || isWorkspace(folder);
}

export function linkRefusal(link: string): Diagnostic {
  const message = `${link} is a link, and links are not followed.`;
  return { code: 'link_refused', path: link, message, hint: 'Name what it points to.' };
}

/** Everything at or below `root`, by name. It reads a folder only when asked for more, and follows no link. */
export function* walkFiles(root: string): Generator<Walked> {
  const pending: [string, fs.Dirent | undefined][] = [[root, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [file, listed] = next;
    try {
      const entry = listed ?? fs.lstatSync(file);
      if (entry.isSymbolicLink()) yield { path: file, trouble: linkRefusal(file) };
      else if (listed?.isFile() && COMPANION.test(listed.name)) yield { path: file, isLeftOut: true };
      else if (!entry.isDirectory()) yield { path: file };
      else if (listed && isLeftOut(file)) yield { path: file, isLeftOut: true };
      else {
        const entries = fs.readdirSync(file, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? 1 : -1));
        const prefix = path.join(file, path.sep);
        for (const inner of entries) pending.push([prefix + inner.name, inner]);
      }
    } catch (error) {
      yield { path: file, trouble: diagnose(file, error) };
    }
  }
}

/** Zero for a file that cannot be reached. Reading it meets the same fault, and reports it. */
export function sizeOf(file: string): number {
  try {
    return fs.lstatSync(file).size;
  } catch (error) {
    if (systemCode(error)) return 0;
    throw error;
  }
}
