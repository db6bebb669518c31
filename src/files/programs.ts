import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../store/context.js';

/** Whether a program of that name lies on the PATH. */
export function hasProgram({ env, platform }: Context, name: string): boolean {
  const endings = platform === 'win32' ? ['', ...(env.PATHEXT ?? '.EXE;.CMD').split(';')] : [''];
  const folders = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => fs.existsSync(path.join(folder, name + ending))));
}
