import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../../files/paths.js';
import { routeFrom } from '../../files/spelling.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { readState, updateState } from '../../store/state.js';
import { listOf } from '../../text/format.js';
import { type Library, loadLibrary } from '../library.js';
import { REGISTRY, type Registry, type SkillRecord, type Source } from '../registry.js';
import type { Skill } from '../skill.js';
import { followMoves } from './moved.js';

export interface WriteOptions {
  dryRun?: boolean;
}

/** Runs `change` on the registry under its lock. In a dry run the result is thrown away. */
export async function changeRegistry<Result>(
  context: Context,
  { dryRun }: WriteOptions,
  change: (registry: Registry) => Result,
): Promise<Result> {
  const run = (registry: Registry): Result => change(followMoves(context, registry));
  return dryRun ? run(readState(context, REGISTRY)) : updateState(context, REGISTRY, run);
}

/** The skill's record, made if need be, with what the skill now is. */
export function recordOf(registry: Registry, { id, name, path: file, kind, source, plugin }: Skill): SkillRecord {
  const record = {
    ...registry.skills[id],
    name,
    folder: kind === 'skill' ? path.dirname(file) : undefined,
    source,
    plugin,
  };
  registry.skills[id] = record;
  return record;
}

/** With no project, the source is for everywhere. */
export function keepTo(source: Source, projects: readonly string[]): void {
  const distinct = [...new Set(projects)];
  source.project = distinct.length > 1 ? distinct : distinct[0];
}

export function sourceNamed({ sources }: Registry, label: string): Source {
  const source = sources.find((candidate) => candidate.label.toLowerCase() === label.toLowerCase());
  if (source) return source;
  const hint =
    sources.length > 0
      ? `Use ${listOf(
          sources.map((one) => one.label),
          'or',
        )}.`
      : 'Register one with `skillwright add PATH`.';
  throw new SkillwrightError({ code: 'source_not_found', message: `There is no source "${label}".`, hint });
}

/** The real folder that a user means by the path of a skill, of its SKILL.md or of a folder of skills, and the skills in it. */
export function skillsAt(
  context: Context,
  typed: string,
): { folder: string } & Pick<Library, 'skills' | 'diagnostics'> {
  const given = resolvePath(context, typed);
  const isFile = fs.statSync(given, { throwIfNoEntry: false })?.isFile() && /^skill\.md$/i.test(path.basename(given));
  const folder = realPath(isFile ? path.dirname(given) : given) ?? given;
  const { skills, diagnostics } = loadLibrary({ ...context, roots: [folder] });
  if (skills.length > 0) return { folder, skills, diagnostics };
  throw new SkillwrightError(
    diagnostics[0] ?? {
      code: 'skill_not_found',
      message: `${folder} holds no SKILL.md.`,
      hint: 'Name a skill or a folder of skills.',
    },
  );
}

/** Takes a skill's folder out of the source that holds it, or drops the source if the skill was all of it. */
export function detach(registry: Registry, { folder, source: label, movedFrom }: SkillRecord): void {
  const source = registry.sources.find((candidate) => candidate.label === label);
  if (!source || folder === undefined) return;
  if (source.path === folder) registry.sources.splice(registry.sources.indexOf(source), 1);
  else if (movedFrom === undefined || isInside(source.path, folder)) {
    const entry = fs.existsSync(source.path)
      ? fs.readdirSync(source.path).find((name) => realPath(path.join(source.path, name)) === folder)
      : undefined;
    source.except = [...(source.except ?? []), entry ?? routeFrom(source.path, folder)];
  }
}
