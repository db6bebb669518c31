// The `protected` settings. They are checked against paths, so that one check covers every command.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { listContents } from '../skill/contents.js';
import { readDocument, SKILL_FILE } from '../skill/document.js';
import { plain } from '../skill/plain.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { fitsPattern } from '../text/glob.js';
import { hashName } from '../text/hash.js';
import { loadSettings, settingPath } from './load.js';
import type { Settings } from './schema.js';

const isPath = (entry: string): boolean => /[\\/]/.test(entry);

function ownName(file: string): unknown {
  try {
    return readDocument(file).frontmatter.name;
  } catch {
    // A skill that cannot be read is still known by its folder.
    return undefined;
  }
}

/** The entry of `protected.skills` that names the skill with this Markdown file, if one does. */
export function protectingEntry(
  context: Context,
  { protected: { skills } }: Settings,
  file: string,
): string | undefined {
  if (skills.length === 0) return undefined;
  const location = plain(path.basename(file)) === plain(SKILL_FILE) ? path.dirname(file) : file;
  const real = realPath(location) ?? location;
  const names = [path.basename(location, '.md'), path.basename(real, '.md'), ownName(file)]
    .filter((name) => typeof name === 'string')
    .map(plain);
  return skills.find((entry) => {
    if (isPath(entry)) return isInside(realPath(settingPath(context, entry)) ?? settingPath(context, entry), real);
    // An id ends in a hash of the skill's place, and a plugin's skill has the plugin's name before its own.
    const isId = entry.endsWith(`-${hashName(real).slice(-6)}`);
    return isId || names.some((name) => fitsPattern(plain(entry), name) || plain(entry).endsWith(`:${name}`));
  });
}

/** For a command that changes many skills and passes over a protected one. It completes "It is left alone because ...". */
export function whyProtected(context: Context, file: string): string | undefined {
  const entry = protectingEntry(context, loadSettings(context), file);
  return entry && `the setting protected.skills names it as "${entry}"`;
}

/** Whether `protected.jobs` names the job, by its id, its name or, for a line of a crontab, some of its words. */
export function isProtectedJob(
  { protected: { jobs } }: Settings,
  job: { id: string; name: string; source: string },
): boolean {
  const fits = (entry: string): boolean =>
    [job.id, job.name].some((name) =>
      fitsPattern(job.source === 'crontab' ? `*${plain(entry)}*` : plain(entry), plain(name)),
    );
  return jobs.some(fits);
}

/** The Markdown files of the skills that a change to this path would touch: those around it and those below it. */
function skillsTouchedBy(changed: string): string[] {
  const files = /[\\/]commands[\\/].*\.md$/.test(changed) ? [changed] : [];
  for (let folder = changed; folder !== path.dirname(folder); folder = path.dirname(folder))
    files.push(path.join(folder, SKILL_FILE));
  const isFolder = realPath(changed) !== undefined && fs.lstatSync(changed).isDirectory();
  const below = isFolder ? listContents(changed, Number.POSITIVE_INFINITY).files : [];
  files.push(...below.filter((file) => file.endsWith(`/${SKILL_FILE}`)).map((file) => path.join(changed, file)));
  return files.filter((file) => fs.existsSync(file) || file === changed);
}

/** Stops a change to any of these paths that would touch a protected skill, or a file that holds protected jobs. */
export function refuseProtected(context: Context, paths: readonly string[]): void {
  const settings = loadSettings(context);
  const refusal = (message: string, list: string): SkillwrightError =>
    new SkillwrightError({
      code: 'protected',
      kind: 'blocked',
      message,
      hint: `To allow it, take it out of the setting protected.${list}.`,
    });
  const jobFile = settings.protected.jobs.length > 0 && paths.find((file) => /[\\/]cron[\\/]jobs\.json$/.test(file));
  if (jobFile) throw refusal(`${jobFile} may hold a protected job, so nothing was changed.`, 'jobs');
  if (settings.protected.skills.length === 0) return;
  // What lies in our own home is an archive or a backup, on its way back.
  const outside = paths.filter(
    (file) => !['archive', 'changes'].some((name) => isInside(path.join(context.home, name), file)),
  );
  for (const file of new Set(
    outside.flatMap((changed) => [changed, realPath(changed) ?? changed]).flatMap(skillsTouchedBy),
  )) {
    const entry = protectingEntry(context, settings, file);
    if (entry !== undefined) throw refusal(`${file} is protected as "${entry}", so nothing was changed.`, 'skills');
  }
}
