// Writes a pack's results, so that nobody finds a half-written or unverified one under its own name.
import fs from 'node:fs';
import path from 'node:path';
import { SkillwrightError } from '../../store/errors.js';

/** Stops unless all of the paths, given from `out`, are free or may be replaced. */
export function requireFree(out: string, names: readonly string[], force = false): void {
  const taken = force ? undefined : names.map((name) => path.join(out, name)).find(fs.existsSync);
  if (taken === undefined) return;
  throw new SkillwrightError({
    code: 'output_exists',
    message: `${taken} exists already.`,
    hint: 'Add --force to replace it, or name another folder with --out.',
  });
}

/** Moves the files and folders of these names from `stage` into `out`, in place of what is there. */
export function deliver(stage: string, out: string, names: readonly string[]): void {
  for (const name of names) {
    const [from, to] = [path.join(stage, name), path.join(out, name)];
    fs.mkdirSync(path.dirname(to), { recursive: true });
    const temporary = `${to}.${process.pid}.tmp`;
    fs.cpSync(from, temporary, { recursive: true });
    if (fs.statSync(from).isDirectory()) fs.rmSync(to, { recursive: true, force: true });
    fs.renameSync(temporary, to);
  }
}
