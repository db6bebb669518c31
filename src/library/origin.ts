import fs from 'node:fs';
import path from 'node:path';
import { Renames } from '../changes/renames.js';
import { RENAMES_FILE } from '../changes/renames-file.js';
import { isMapping, type Mapping, stringsAt, valueAt } from '../files/data.js';
import type { Watched } from '../files/stamp.js';
import { inHome, relocated } from '../hosts/host.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { redact } from '../text/redact.js';
import { watchedFiles } from './config-files.js';
import { projectRoot } from './project.js';
import type { Origin, Skill } from './skill.js';

function originFrom(
  installer: Origin['installer'],
  data: unknown,
  keys: Record<'source' | 'ref' | 'path', string[]>,
): Origin | undefined {
  const first = (names: string[]): string | undefined => names.flatMap((name) => stringsAt(data, name))[0];
  const source = first(keys.source);
  return source === undefined
    ? undefined
    : { installer, source: redact(source), ref: first(keys.ref), path: first(keys.path) };
}

/** What `gh skill install` wrote into the frontmatter. */
export function originInFrontmatter({ metadata }: Mapping): Origin | undefined {
  if (!metadata) return undefined;
  return originFrom('gh skill', metadata, {
    source: ['github-repo', 'local-path'],
    ref: ['github-ref'],
    path: ['github-path'],
  });
}

/** Our own record of what `install` put where: `{version, skills}`, with an entry for each skill's real folder. */
export const INSTALLS_FILE = 'installs.json';

/** The entries by where their skills lie now. */
export function followInstalls<Entry>(context: Context, entries: Record<string, Entry>): Record<string, Entry> {
  const records = Object.entries(entries).map(([folder, entry]) => ({
    folder,
    entry,
    at: Number(valueAt(entry, 'at')) || 0,
  }));
  const followed = new Renames(context).followRecords(records);
  return Object.fromEntries(Array.from(followed, ([folder, { entry }]) => [folder, entry]));
}

/** Gives the skills that have an entry their origin. Says whether the folder of any entry has gone. */
function applyInstalls(skills: readonly Skill[], entries: Mapping): boolean {
  const left = new Set(Object.keys(entries));
  for (const skill of skills) {
    const folder = path.dirname(skill.path);
    const install = entries[folder];
    if (!install) continue;
    skill.origin = originFrom('skillwright', install, { source: ['source'], ref: ['ref'], path: ['path'] });
    left.delete(folder);
  }
  return [...left].some((folder) => !fs.existsSync(folder));
}

/** Gives each skill the origin that `install` or the lock files of the `skills` CLI record. Returns those files. */
export function applyLockFiles(context: Context, skills: readonly Skill[]): Watched {
  const files = watchedFiles();
  const userFolder = context.env.XDG_STATE_HOME
    ? path.join(relocated(context, 'XDG_STATE_HOME'), 'skills')
    : inHome(context, '.agents');
  const locks: Partial<Record<Skill['scope'], unknown>> = {
    user: files.read(path.join(userFolder, '.skill-lock.json'), 'json')?.skills,
    project: files.read(path.join(projectRoot(context), 'skills-lock.json'), 'json')?.skills,
  };
  const installs = files.read(path.join(context.home, INSTALLS_FILE), 'json')?.skills;
  // The renames are looked at only for an entry that has lost its skill.
  if (isMapping(installs) && applyInstalls(skills, installs) && files.watch(path.join(context.home, RENAMES_FILE)))
    applyInstalls(skills, attempt([], RENAMES_FILE, () => followInstalls(context, installs)) ?? {});
  for (const skill of skills) {
    const lock = locks[skill.scope];
    const entry = lock && (valueAt(lock, skill.name) ?? valueAt(lock, path.basename(path.dirname(skill.path))));
    if (entry)
      skill.origin ??= originFrom('skills', entry, {
        source: ['source', 'sourceUrl'],
        ref: ['ref'],
        path: ['skillPath'],
      });
  }
  return [...files.stamps];
}
