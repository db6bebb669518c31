import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { slashed } from '../files/spelling.js';
import type { HostId } from '../hosts/host.js';
import { describeSkill } from '../library/describe.js';
import { resolveOriginal } from '../library/original.js';
import { type Scan, scanShelves } from '../library/scan.js';
import type { Root } from '../library/skill.js';
import { namedShelf, surveyLibrary } from '../library/survey.js';
import type { Found } from '../library/walk.js';
import { SKILL_FILE } from '../skill/document.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { fitsPattern } from '../text/glob.js';
import { CONFIG_FILE, defaultConfig, type LintConfig, nearestFile } from './config.js';

export interface LintOptions {
  host?: HostId;
  /** The project file to use in place of the nearest, or false for none. */
  config?: string | false;
}

/** A skill to lint. */
export interface Target {
  found: Found;
  config: LintConfig;
  /** Changes when its file or its place does. */
  key: number;
}

export interface Selection {
  /** The folders that were named. None where the user's installed skills stand in. */
  folders: string[];
  scans: Scan[];
  targets: Target[];
  /** For what belongs to no one skill. */
  config: LintConfig;
}

/** A file stands for the skill that it lies in, so that a commit hook can pass the files that changed. */
function folderOf(context: Context, typed: string): string {
  const target = resolvePath(context, typed);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return target;
  if (!stats && !/[\\/]/.test(typed)) return path.dirname(resolveOriginal(context, typed).path);
  const isSkillFile = path.basename(target).toLowerCase() === SKILL_FILE.toLowerCase();
  const skillFile = stats && (isSkillFile ? target : nearestFile(path.dirname(target), SKILL_FILE));
  if (skillFile) return path.dirname(skillFile);
  throw new SkillwrightError({
    code: 'skill_not_found',
    message: stats ? `${target} is no part of a skill.` : `${target} does not exist.`,
    hint: 'Name a skill or a folder of skills.',
  });
}

function isIgnored({ file }: Found, { ignore }: LintConfig): boolean {
  const folder = ignore.length > 0 ? `${slashed(path.dirname(file))}/` : '';
  return ignore.some((pattern) => fitsPattern(`${pattern}/*`, folder));
}

/** Commands are no skills of the specification, and samples among a skill's tests may be broken on purpose. */
function isLintable(found: Found, roots: readonly Root[]): boolean {
  if (found.places.every(({ root }) => roots[root]?.flat)) return false;
  return found.places.some(({ outer }) => outer === undefined) || !describeSkill(found, roots).skill?.sample;
}

async function loadConfig(context: Context, file: string | undefined, host?: HostId): Promise<LintConfig> {
  if (file === undefined) return defaultConfig(context, host);
  const { readProjectRules } = await import('./project-file.js');
  return { ...defaultConfig(context, host), ...readProjectRules(file) };
}

async function select(context: Context, folders: string[], scans: Scan[], options: LintOptions): Promise<Selection> {
  const byFile = new Map<string | undefined, Promise<LintConfig>>();
  const configAt = (folder: string): Promise<LintConfig> => {
    const { config, host } = options;
    const file =
      config === undefined
        ? nearestFile(realPath(folder) ?? folder, CONFIG_FILE)
        : config
          ? resolvePath(context, config)
          : undefined;
    const loaded = byFile.get(file) ?? loadConfig(context, file, host);
    byFile.set(file, loaded);
    return loaded;
  };
  const targets = new Map<string, Target>();
  for (const { shelf, keys, at } of scans) {
    const configs = await Promise.all(shelf.roots.map((root) => configAt(root.path)));
    for (const [position, key] of keys.entries()) {
      const found = at(position);
      const config = configs[found.places[0]?.root ?? 0] as LintConfig;
      if (isLintable(found, shelf.roots) && !isIgnored(found, config)) targets.set(found.file, { found, config, key });
    }
  }
  return { folders, scans, targets: [...targets.values()], config: await configAt(folders[0] ?? context.cwd) };
}

/** The skills that the user has, those of plugins too. A project file that lies among them is not the user's word. */
export function selectLibrary(
  context: Context,
  options: LintOptions = { config: false },
  scans: Scan[] = scanShelves(context, surveyLibrary(context).shelves),
): Promise<Selection> {
  return select(context, [], scans, options);
}

/**
 * The skills under the paths. With none: those under `--root`, or else under the working folder, or else, if it has
 * none or is the user's whole home, those that the user has installed.
 */
export async function selectSkills(
  context: Context,
  paths: readonly string[],
  options: LintOptions,
): Promise<Selection> {
  const named = paths.length > 0 ? paths.map((typed) => folderOf(context, typed)) : [...context.roots];
  const folders = named.length > 0 || isInside(context.cwd, context.userHome) ? named : [context.cwd];
  const scans = folders.length > 0 ? scanShelves(context, [namedShelf(folders)]) : [];
  if (scans.some(({ keys }) => keys.length > 0)) return select(context, folders, scans, options);
  const stray = scans.flatMap(({ diagnostics }) => diagnostics).find(({ code }) => code === 'stray_skill');
  if (stray) throw new SkillwrightError({ ...stray, kind: 'problem' });
  const installed = named.length > 0 ? undefined : await selectLibrary(context, options);
  if (installed?.targets.length) return installed;
  throw new SkillwrightError({
    code: 'no_skills',
    message:
      folders.length > 0
        ? `There is no ${SKILL_FILE} in or below ${folders.join(', ')}.`
        : 'You have no installed skills, and the home folder is not searched.',
    hint: 'Name a skill or a folder of skills.',
  });
}
