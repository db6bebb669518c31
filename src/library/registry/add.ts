import path from 'node:path';
import { isInside } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import { loadLibrary } from '../library.js';
import { projectRoot } from '../project.js';
import type { Registry, Source } from '../registry.js';
import type { Skill } from '../skill.js';
import { changeRegistry, keepTo, recordOf, skillsAt, type WriteOptions } from './change.js';
import { projectsOf } from './effects.js';

export interface AddOptions extends WriteOptions {
  /** By default the folder's name, numbered if that is taken. */
  label?: string;
  /** `project` offers its skills only inside the current project, and any other that it was added in. */
  scope?: 'user' | 'project';
  tags?: string[];
}

export interface Added {
  source: Source;
  skills: Pick<Skill, 'id' | 'name' | 'path'>[];
  /** False where the folder was registered already. */
  isNew: boolean;
  diagnostics: Diagnostic[];
}

const LABEL = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;

function chooseLabel({ sources }: Registry, folder: string, wanted: string | undefined): string {
  const holder = (label: string): Source | undefined =>
    sources.find((source) => source.path !== folder && source.label.toLowerCase() === label.toLowerCase());
  if (wanted === undefined) {
    const name = path.basename(folder) === 'skills' ? path.basename(path.dirname(folder)) : path.basename(folder);
    const base =
      name
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-')
        .slice(0, 60) ?? 'skills';
    let label = base;
    for (let number = 2; holder(label); number++) label = `${base}-${number}`;
    return label;
  }
  const taken = holder(wanted);
  if (LABEL.test(wanted) && !taken) return wanted;
  throw new SkillwrightError(
    taken
      ? {
          code: 'label_taken',
          message: `The label "${wanted}" already names ${taken.path}.`,
          hint: 'Choose another with --label.',
        }
      : {
          code: 'invalid_label',
          message: `"${wanted}" cannot be a label.`,
          hint: 'Use up to 64 letters, digits, dots and hyphens.',
        },
  );
}

/** A second registration of a skill would give it two labels, and one of a plugin's would outlive the plugin. */
function refuseOverlap(context: Context, folder: string): void {
  const { skills, dormant, survey } = loadLibrary({ ...context, roots: [] });
  const isOwn = (label: string): boolean =>
    survey.registry.sources.some((source) => source.label === label && source.path === folder);
  const held = [...skills, ...dormant].find(
    ({ path: file, plugin, source }) => isInside(folder, file) && (plugin || (source && !isOwn(source))),
  );
  if (!held) return;
  throw new SkillwrightError({
    code: 'already_registered',
    message: `${held.path} already belongs to the ${held.plugin ? `plugin ${held.plugin}` : `source "${held.source}"`}.`,
    hint: `Change it with \`skillwright edit ${held.id}\`.`,
  });
}

/** Registers a skill or a folder of skills where it lies. Adding it again brings back any that were removed from it. */
export function addSource(
  context: Context,
  typed: string,
  { label, scope, tags = [], ...options }: AddOptions = {},
): Promise<Added> {
  const { folder, skills, diagnostics } = skillsAt(context, typed);
  return changeRegistry(context, options, (registry) => {
    refuseOverlap(context, folder);
    const known = registry.sources.find((source) => source.path === folder);
    if (known && label !== undefined && label !== known.label) {
      throw new SkillwrightError({
        code: 'already_registered',
        message: `${folder} is registered as "${known.label}".`,
        hint: `Run \`skillwright remove --source ${known.label}\` first.`,
      });
    }
    const source = known ?? { label: chooseLabel(registry, folder, label), path: folder };
    if (!known) registry.sources.push(source);
    if (scope) keepTo(source, scope === 'project' ? [...projectsOf(source), projectRoot(context)] : []);
    source.tags = [...new Set([...(source.tags ?? []), ...tags])];
    source.except = undefined;
    for (const skill of skills) recordOf(registry, { ...skill, source: source.label });
    return {
      source,
      skills: skills.map(({ id, name, path: file }) => ({ id, name, path: file })),
      isNew: !known,
      diagnostics,
    };
  });
}
