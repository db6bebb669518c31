import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import { isRunning, removeAll } from '../files/replace.js';
import { systemCode } from '../store/errors.js';
import { EVAL_FOLDER_PREFIX } from '../store/eval-folder.js';
import { hashName } from '../text/hash.js';
import { quoteForShell } from '../text/quote.js';

const swept = new Set<string>();

/** What an agent made undeletable, or a folder that we may not list, is left to the system and costs no result. */
function tidy(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!systemCode(error)) throw error;
  }
}

const discard = (folder: string): void => tidy(() => removeAll(folder));

/** Removes what killed processes left, which may be a run's output with its secrets still in it. */
function sweep(stem: string): void {
  const [parent, start] = [path.dirname(stem), path.basename(stem)];
  for (const name of namesIn(parent).filter((one) => one.startsWith(start))) {
    const owner = /^(\d+)-\w{6}$/.exec(name.slice(start.length))?.[1];
    if (owner && !isRunning(Number(owner))) discard(path.join(parent, name));
  }
}

/** Gives `work` a new private folder whose path begins with `prefix`, and removes it afterwards. */
export async function withFolder<Result>(prefix: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  // A process id means nothing on another machine, or in another container, that shares the folder.
  const stem = `${prefix}${hashName(os.hostname()).slice(-4)}-`;
  if (!swept.has(stem)) tidy(() => sweep(stem));
  swept.add(stem);
  const folder = fs.realpathSync.native(fs.mkdtempSync(`${stem}${process.pid}-`));
  try {
    return await work(folder);
  } finally {
    discard(folder);
  }
}

/** A fresh folder far from any project, named so that usage never counts what happens in it. */
export function withRunFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  return withFolder(path.join(os.tmpdir(), EVAL_FOLDER_PREFIX), work);
}

/** A command runs in a fresh folder, so a program or script that it names from `folder` gets its full path. */
export function anchorCommand(command: string, folder: string): string {
  let words = 0;
  return command.replace(
    /(?<=^|\s)(?:"([^"]*)"|'([^']*)'|([^\s-]\S*))/g,
    (typed, ...spellings: (string | undefined)[]) => {
      const word = spellings.slice(0, 3).join('');
      const file = path.resolve(folder, word);
      const isScript = ++words <= 2 && /^[^\n]{1,200}$/.test(word) && /[./\\]/.test(word) && !path.isAbsolute(word);
      if (!isScript || !fs.existsSync(file) || !fs.statSync(file).isFile()) return typed;
      return quoteForShell(file, process.platform);
    },
  );
}
