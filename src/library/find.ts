import path from 'node:path';
import { realPath } from '../files/paths.js';
import type { HostId } from '../hosts/host.js';
import { SKILL_FILE } from '../skill/document.js';
import { plain } from '../skill/plain.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { shorten } from '../text/format.js';
import { namesLike } from '../text/slips.js';
import { type Library, loadLibrary } from './library.js';
import { type Policy, refusalOf } from './policy.js';
import { unavailable } from './registrations.js';
import type { Skill } from './skill.js';
import { nameOfStray } from './strays.js';

const NAMES_IN_HINT = 5;

/** The skills that answer to the words, by the most exact way that any does. */
export function candidatesFor(skills: readonly Skill[], typed: string): Skill[] {
  const wanted = plain(typed.trim().replace(/^[$/]/, ''));
  const ways: ((skill: Skill) => boolean)[] = [
    ({ id }) => id === wanted,
    ({ name }) => plain(name) === wanted,
    ({ hosts }) => hosts.some(({ name }) => plain(name) === wanted),
    ({ name, plugin }) => plugin !== undefined && plain(name).endsWith(`:${wanted}`),
    (skill) => skill.kind === 'skill' && plain(path.basename(path.dirname(skill.path))) === wanted,
  ];
  const way = ways.find((answers) => skills.some(answers));
  return way ? skills.filter(way) : [];
}

/** Those of the skills that `host` may use and would itself load, as far as there are such. */
export function preferred(skills: Skill[], policy: Policy, host?: HostId): Skill[] {
  const preferences: ((skill: Skill) => boolean)[] = [
    (skill) => !refusalOf(policy, skill, host),
    (skill) =>
      skill.hosts.some(
        (seen) => seen.host === host && (seen.state === 'listed' || seen.state === 'hidden' || seen.state === 'manual'),
      ),
  ];
  return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), skills);
}

export function ambiguous(typed: string, candidates: readonly Pick<Skill, 'id' | 'path'>[]): SkillwrightError {
  const ids = candidates.slice(0, NAMES_IN_HINT).map((one) => `  ${one.id}  ${one.path}`);
  return new SkillwrightError({
    code: 'ambiguous_skill',
    message: `${candidates.length} skills are called "${shorten(typed, 100)}".`,
    hint: ['Use an id:', ...ids].join('\n'),
  });
}

/** The one skill with that id or name, or of several the one that is `preferred`. */
export function findSkill(library: Library, typed: string, host?: HostId): Skill {
  const { skills, dormant, survey } = library;
  const awake = candidatesFor(skills, typed);
  const candidates = preferred(awake.length > 0 ? awake : candidatesFor(dormant, typed), survey.policy, host);
  const [skill] = candidates;
  if (skill && candidates.length === 1) return skill;
  if (skill) throw ambiguous(typed, candidates);
  const quoted = `"${shorten(typed, 100)}"`;
  const gone = unavailable(library).findLast(({ id, name }) => id === typed || plain(name) === plain(typed));
  if (gone) throw new SkillwrightError({ ...gone, kind: 'blocked' });
  const unreadable = library.diagnostics.find(({ code, path: file }) => {
    if (code === 'stray_skill') return plain(nameOfStray(file)) === plain(typed);
    const isSkillFile = plain(path.basename(file)) === plain(SKILL_FILE);
    const folder = isSkillFile ? path.dirname(file) : file;
    return (isSkillFile || code === 'dead_link') && plain(path.basename(folder)) === plain(typed);
  });
  if (unreadable) throw new SkillwrightError({ ...unreadable, kind: 'problem' });
  const [plugin, inPlugin] = typed.split(':');
  if (inPlugin && !skills.some(({ name }) => name.startsWith(`${plugin}:`))) {
    const message = `No skill is called ${quoted}: the plugin that it names is not installed.`;
    throw new SkillwrightError({
      code: 'skill_not_found',
      message,
      hint: 'Install the plugin in its host, or run `skillwright list`.',
    });
  }
  const similar = namesLike(
    plain(typed),
    skills.map(({ name }) => name),
  ).slice(0, NAMES_IN_HINT);
  const hint =
    similar.length > 0 ? `Did you mean ${similar.join(', ')}?` : 'Run `skillwright list` to see your skills.';
  throw new SkillwrightError({ code: 'skill_not_found', message: `No skill is called ${quoted}.`, hint });
}

/** The skill that a user means on a command line: by id, by name, or by the path of its folder or file, installed or not. */
export function resolveSkill(context: Context, typed: string, library: Library = loadLibrary(context)): Skill {
  const isName = !/[\\/]|^\.{1,2}$/.test(typed) && candidatesFor(library.skills, typed).length > 0;
  const target = isName ? undefined : realPath(resolvePath(context, typed));
  if (!target) return findSkill(library, typed);
  const isThere = (skill: Skill): boolean =>
    skill.path === target || (skill.kind === 'skill' && path.dirname(skill.path) === target);
  const installed = library.skills.find(isThere);
  if (installed) return installed;
  const { skills, diagnostics } = loadLibrary({
    ...context,
    roots: [/\.md$/i.test(target) ? path.dirname(target) : target],
  });
  const skill = skills.find(isThere);
  if (skill) return skill;
  throw new SkillwrightError(
    diagnostics[0] ?? {
      code: 'skill_not_found',
      message: `${target} holds no SKILL.md.`,
      hint: "Name a skill's own folder.",
    },
  );
}
