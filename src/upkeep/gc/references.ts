import fs from 'node:fs';
import path from 'node:path';
import { withoutBlock } from '../../changes/formats/blocks.js';
import { isBundledCopy } from '../../connect/bundled-skill.js';
import { parseData } from '../../files/parse.js';
import { isInside, realPath, shortPath } from '../../files/paths.js';
import { readText } from '../../files/read.js';
import { isWithin } from '../../files/recorded.js';
import { inConfigHome, inHome } from '../../hosts/host.js';
import { instructionPaths } from '../../hosts/instruction-files.js';
import { programFiles, programWords } from '../../hosts/program-files.js';
import { HOSTS } from '../../hosts/table.js';
import { SERVER_NAME } from '../../hosts/wiring.js';
import type { Skill } from '../../library/skill.js';
import { excludedFolders } from '../../settings/exclusion.js';
import { listContents } from '../../skill/contents.js';
import { MAX_SKILL_BYTES, SKILL_FILE } from '../../skill/document.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, diagnose, isMissing } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import { headOf } from '../../transcripts/lines.js';
import { readJobs } from './jobs.js';
import { locationOf } from './location.js';
import { type Finder, folderFinder, nameFinder } from './mentions.js';
import { importsOf, ruledFolders } from './rule-files.js';

export interface References {
  /** For each skill that is referred to, one place that does so. Completes "It is named by ...". */
  places: Map<Skill, string>;
  /** The jobs, rule files and settings that could not be read. While there are any, no skill is known to be free. */
  unread: Diagnostic[];
}

const MAX_JOB_NAME_LENGTH = 60;
const MAX_SETTINGS_BYTES = 64 * 2 ** 20;
const PRIVATE_FILE = 'a file of an excluded project';

const filesIn = (folder: string): string[] =>
  listContents(folder, Number.POSITIVE_INFINITY).files.map((file) => path.join(folder, file));

/** Scripts often have no ending, so a file is known by its content. */
const isText = (file: string): boolean => fs.statSync(file).isFile() && !headOf(file).includes('\0');

class Search implements References {
  readonly places = new Map<Skill, string>();
  readonly unread: Diagnostic[] = [];
  private readonly byName: Finder;
  private readonly byFolder: Finder;
  private readonly excluded: string[];
  private readonly visited = new Set<string>();

  constructor(
    private readonly context: Context,
    wanted: readonly Skill[],
  ) {
    this.byName = nameFinder(wanted);
    this.byFolder = folderFinder(wanted);
    this.excluded = excludedFolders(context);
  }

  jobs(): void {
    const { jobs, diagnostics } = readJobs(this.context);
    this.unread.push(...diagnostics);
    for (const { name, text, skills, source } of jobs) {
      const job = `the job "${shorten(redact(name), MAX_JOB_NAME_LENGTH)}" in ${shortPath(this.context, source)}`;
      this.note(this.byName.find([text, ...skills].join('\n')), source, job);
    }
  }

  /** A rule file or a folder of them, with all that they link to or take in. */
  rules(file: string): void {
    const real = fs.existsSync(file) ? realPath(file) : undefined;
    // A link to the home folder, or above it, is no folder of rules.
    if (!real || this.visited.has(real) || isInside(real, this.context.userHome)) return;
    this.visited.add(real);
    this.attempt(file, () => {
      const text = isText(file) ? readText(file, MAX_SKILL_BYTES) : '';
      // Our own rule lists the skills that there are, and relies on none.
      this.note(this.byName.find(withoutBlock(text, SERVER_NAME)), file);
      const more = fs.statSync(file).isDirectory() ? filesIn(file) : importsOf(this.context, file, text);
      for (const other of more) this.rules(other);
    });
  }

  /** Settings name skills to switch them off, so only a skill's folder in a hook or a server counts. */
  programs(projects: readonly string[]): void {
    for (const { path: file, format } of programFiles(this.context, projects)) {
      this.attempt(file, () => {
        const text = fs.existsSync(file) ? readText(file, MAX_SETTINGS_BYTES) : '';
        if (this.byFolder.find(text).length === 0) return;
        this.note(this.byFolder.find(programWords(parseData(text, format, file)).join('\n')), file);
      });
    }
  }

  /** A skill's file that is too large or unreadable is data, and gives no orders. */
  skills(start: string, place?: string): void {
    const read = (file: string): void => {
      const named = isText(file) ? this.byName.find(readText(file, MAX_SKILL_BYTES)) : [];
      // A copy of a skill names itself, and needs nothing of the original.
      const others = named.filter((skill) => !this.byFolder.find(file).includes(skill));
      this.note(others, file, place);
    };
    const readAll = (): void => {
      const files = fs.statSync(start).isDirectory() ? filesIn(start) : [start];
      // The bundled skill relies on no other, whatever words it uses.
      const bundled = files
        .filter((file) => path.basename(file) === SKILL_FILE)
        .map((file) => path.dirname(file))
        .filter(isBundledCopy);
      for (const file of files)
        if (!bundled.some((folder) => isInside(folder, file))) this.attempt(file, () => read(file), []);
    };
    if (fs.existsSync(start)) this.attempt(start, readAll, []);
  }

  private note(found: readonly Skill[], file: string, place = shortPath(this.context, file)): void {
    for (const skill of found) {
      if (this.places.has(skill) || isInside(locationOf(skill), realPath(file) ?? file)) continue;
      this.places.set(skill, isWithin(this.excluded, file) ? PRIVATE_FILE : place);
    }
  }

  private attempt(file: string, work: () => void, unread = this.unread): void {
    try {
      work();
    } catch (error) {
      if (isMissing(error)) return;
      const found = diagnose(file, error);
      const hidden = { ...found, path: PRIVATE_FILE, message: `Could not read ${PRIVATE_FILE}.` };
      unread.push(isWithin(this.excluded, file) ? hidden : found);
    }
  }
}

/** Looks for these skills in scheduled jobs, rule files and workflows, hooks and MCP servers, and other skills. */
export function findReferences(
  context: Context,
  wanted: readonly Skill[],
  library: readonly Skill[],
  known: readonly string[],
): References {
  if (wanted.length === 0) return { places: new Map(), unread: [] };
  const projects = [...new Set(known)].filter((folder) => path.isAbsolute(folder) && fs.existsSync(folder));
  const folders = [...new Set([context.userHome, ...ruledFolders(context, projects)])];
  const schedulers = [inHome(context, 'Library', 'LaunchAgents'), inConfigHome(context, 'systemd', 'user')];
  const search = new Search(context, wanted);
  search.jobs();
  for (const start of [...schedulers, ...instructionPaths(context, folders)]) search.rules(start);
  search.programs(folders);
  for (const other of library) search.skills(locationOf(other), `the skill ${other.name}`);
  // The library holds the skills of this project alone.
  const roots = new Set(Object.values(HOSTS).flatMap((host) => host.projectRoots(context)));
  for (const project of projects.filter((folder) => !isInside(folder, context.userHome)))
    for (const root of roots) search.skills(path.join(project, root));
  return search;
}
