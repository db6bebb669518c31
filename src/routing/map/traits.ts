import type { Mapping } from '../../files/data.js';
import { readText } from '../../files/read.js';
import { stampOf } from '../../files/stamp.js';
import { mapOnTwoThreads } from '../../files/two-threads.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { MAX_SKILL_BYTES } from '../../skill/document.js';
import { findLayout } from '../../skill/fences.js';
import { readFrontmatter } from '../../skill/frontmatter.js';
import { attempt } from '../../store/attempt.js';
import { readCache, writeCache } from '../../store/cache.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { redact } from '../../text/redact.js';
import { splitExclusions } from '../ranker/exclusions.js';
import { endsOf } from '../ranker/query.js';
import { type Flow, flowOf } from './artefacts.js';
import { mapFolder, shelfNames } from './folder.js';
import { DECLARES, declared, declaredReferences, FLOW_KEYS, type Reference, writtenReferences } from './references.js';

/** What a skill's file says of its place among others. It depends on that file alone. */
export interface Traits {
  declared: Flow;
  evident: Flow;
  references: Reference[];
}

type Described = Pick<Skill, 'path' | 'description' | 'triggers'>;

const MAX_PURPOSE_LENGTH = 2000;
/** Prerequisites are stated early and next steps late. The middle of a long file is detail. */
const READ = { head: 3000, tail: 1500 };
const purposes = new WeakMap<Described, string>();
const NO_FLOW: Flow = { inputs: [], outputs: [] };

/** What the skill says that it is for, without what it says that it is not for. */
export function purposeOf(skill: Described): string {
  const text = (): string => redact([skill.description, ...skill.triggers].join('\n').slice(0, MAX_PURPOSE_LENGTH));
  const purpose = purposes.get(skill) ?? splitExclusions(text()).purpose;
  purposes.set(skill, purpose);
  return purpose;
}

/** The name without that of its plugin. */
export function ownName({ name, plugin }: Pick<Skill, 'name' | 'plugin'>): string {
  return plugin === undefined ? name : name.slice(name.indexOf(':') + 1);
}

function readTraits(skill: Described): Traits {
  const text = readText(skill.path, MAX_SKILL_BYTES);
  const { yaml } = findLayout(text);
  const frontmatter: Mapping =
    yaml && DECLARES.test(text.slice(yaml.start, yaml.end)) ? readFrontmatter(text, yaml).data : {};
  const values = (keys: readonly string[]): string[] => declared(frontmatter, keys).map(({ value }) => value);
  return {
    declared: { inputs: values(FLOW_KEYS.inputs), outputs: values(FLOW_KEYS.outputs) },
    evident: flowOf(purposeOf(skill)),
    references: [...declaredReferences(frontmatter), ...writtenReferences(endsOf(text, READ))],
  };
}

/** For either thread. Trouble comes back as diagnostics. */
export function studySkill(skill: Described): { traits?: Traits; purpose: string; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  return { traits: attempt(diagnostics, skill.path, () => readTraits(skill)), purpose: purposeOf(skill), diagnostics };
}

/** The traits of each skill, reading only the files whose stamps have changed. Trouble joins the library's diagnostics. */
export function traitsOf(context: Context, library: Library, skills: readonly Skill[]): Traits[] {
  const name = `${mapFolder(shelfNames(library))}/traits`;
  const before = new Map<string, Traits>(JSON.parse(readCache<string>(context, name) ?? '[]'));
  const keys = skills.map((skill) => `${stampOf(skill.path)} ${skill.path}`);
  const unread = skills.flatMap(({ path, description, triggers }, place) =>
    before.has(keys[place] as string) ? [] : { path, description, triggers },
  );
  const studies = [...mapOnTwoThreads('traits-worker', studySkill, unread, undefined)].reverse();
  const study = (skill: Skill): Traits | undefined => {
    const { traits, purpose, diagnostics } = studies.pop() as ReturnType<typeof studySkill>;
    purposes.set(skill, purpose);
    library.diagnostics.push(...diagnostics);
    return traits;
  };
  const now = new Map<string, Traits>();
  const traits = skills.map((skill, place) => {
    const key = keys[place] as string;
    const found = before.get(key) ?? study(skill);
    if (found) now.set(key, found);
    return found ?? { declared: NO_FLOW, evident: NO_FLOW, references: [] };
  });
  if ([...now.keys()].some((key) => !before.has(key))) writeCache(context, name, JSON.stringify([...now]));
  return traits;
}
