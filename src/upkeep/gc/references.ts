import fs from 'node:fs';
import path from 'node:path';
import { isInside, shortPath } from '../../files/paths.js';
import { readText } from '../../files/read.js';
import { inConfigHome, inHome } from '../../hosts/host.js';
import { instructionPaths } from '../../hosts/instruction-files.js';
import type { Skill } from '../../library/skill.js';
import { listContents } from '../../skill/contents.js';
import { MAX_SKILL_BYTES } from '../../skill/document.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, diagnose, isMissing } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import { namesOf } from '../usage/identify.js';
import { readJobs } from './jobs.js';

export interface References {
  /** For each skill that is referred to, one place that does so. Completes "It is named by ...". */
  places: Map<Skill, string>;
  /** The jobs and rule files that could not be read. While there are any, no skill is known to be free. */
  unread: Diagnostic[];
}

const TEXT_FILE = /(?:\.(?:mdc?|txt|ya?ml|json|toml|[cm]?[jt]s|py|sh|ps1|plist|service)|rules)$/i;
const MAX_JOB_NAME_LENGTH = 60;

/** The file, or the text files in the folder. */
function textFilesAt(start: string): string[] {
  if (!fs.existsSync(start)) return [];
  if (!fs.statSync(start).isDirectory()) return [start];
  return listContents(start)
    .files.filter((file) => TEXT_FILE.test(file))
    .map((file) => path.join(start, file));
}

/** Finds the skills whose names stand in a text as whole words. Any mention counts: keeping a skill is the safe error. */
function nameFinder(skills: readonly Skill[]): (text: string) => Skill[] {
  const names = skills.map(namesOf);
  const escaped = names
    .flat()
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w-])(?:${escaped.join('|')})(?!\\w|-\\w)`, 'g');
  return (text) => {
    const found = new Set(text.normalize('NFC').toLowerCase().match(pattern));
    return found.size === 0 ? [] : skills.filter((_, place) => names[place]?.some((name) => found.has(name)));
  };
}

/** Looks for these skills in scheduled jobs, in rule files and workflows, and in the other skills of the library. */
export function findReferences(
  context: Context,
  wanted: readonly Skill[],
  library: readonly Skill[],
  projects: readonly string[],
): References {
  const places = new Map<Skill, string>();
  if (wanted.length === 0) return { places, unread: [] };
  const find = nameFinder(wanted);
  const note = (text: string, place: string, isOwn?: (skill: Skill) => boolean): void => {
    for (const skill of find(text)) if (!places.has(skill) && !isOwn?.(skill)) places.set(skill, place);
  };
  const search = (start: string, unread: Diagnostic[], describe: (file: string) => string): void => {
    const attempt = (file: string, work: () => void): void => {
      try {
        work();
      } catch (error) {
        if (!isMissing(error)) unread.push(diagnose(file, error));
      }
    };
    attempt(start, () => {
      for (const file of textFilesAt(start)) {
        attempt(file, () =>
          note(readText(file, MAX_SKILL_BYTES), describe(file), (skill) => isInside(locationOf(skill), file)),
        );
      }
    });
  };

  const { jobs, diagnostics: unread } = readJobs(context);
  for (const { name, text, skills, source } of jobs) {
    note(
      [text, ...skills].join('\n'),
      `the job "${shorten(redact(name), MAX_JOB_NAME_LENGTH)}" in ${shortPath(context, source)}`,
    );
  }
  const schedulers = [inHome(context, 'Library', 'LaunchAgents'), inConfigHome(context, 'systemd', 'user')];
  const folders = [...new Set([context.userHome, ...projects])].filter(
    (folder) => path.isAbsolute(folder) && fs.existsSync(folder),
  );
  for (const start of new Set([...schedulers, ...instructionPaths(context, folders)]))
    search(start, unread, (file) => shortPath(context, file));
  // A skill's file that is too large or unreadable is data, and gives no orders.
  for (const other of library) search(locationOf(other), [], () => `the skill ${other.name}`);
  return { places, unread };
}

/** What is the skill's own: its folder, or for a command its one file. */
export function locationOf({ kind, path: file }: Skill): string {
  return kind === 'command' ? file : path.dirname(file);
}
