import fs from 'node:fs';
import path from 'node:path';

/** Folders that never hold a skill or a part of one. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(['.git', 'node_modules', '__pycache__', '.venv']);

export interface SkillContents {
  /** Paths from the skill's folder, with `/`, nearest first. Links are named and not followed. */
  files: string[];
  /** How many more there are, past the limit. */
  omitted: number;
}

/** The files of a skill's folder. */
export function listContents(folder: string, limit = 500): SkillContents {
  const files: string[] = [];
  const pending = [''];
  for (const prefix of pending) {
    const entries = fs.readdirSync(path.join(folder, prefix), { withFileTypes: true });
    for (const entry of entries.filter(({ name }) => !SKIPPED_FOLDERS.has(name))) {
      if (entry.isDirectory()) pending.push(`${prefix}${entry.name}/`);
      else files.push(prefix + entry.name);
    }
  }
  return { files: files.slice(0, limit), omitted: Math.max(0, files.length - limit) };
}
