// Where a skill names another: in its frontmatter, or in a sentence that says which comes first.
import { itemsAt, type Mapping, stringsAt, valueAt } from '../../files/data.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';

/** What the named skill is to the one that names it. */
export type Role = 'prerequisite' | 'enhances' | 'conflicts' | 'alternative' | 'next' | 'previous';

export interface Reference {
  role: Role;
  name: string;
  /** The frontmatter key, or else the sentence. */
  key?: string;
  sentence?: string;
}

const ROLE_KEYS: Record<Role, readonly string[]> = {
  prerequisite: ['prerequisites', 'prerequisite', 'depends_on', 'requires', 'dependencies'],
  enhances: ['enhances'],
  conflicts: ['conflicts', 'conflicts_with'],
  alternative: ['alternatives', 'alternative', 'alternative_to'],
  next: ['chains_to', 'next', 'next_skill', 'next_skills'],
  previous: [],
};
export const FLOW_KEYS = { inputs: ['inputs', 'input', 'consumes'], outputs: ['outputs', 'output', 'produces'] };

const ALL_KEYS = [...Object.values(ROLE_KEYS), ...Object.values(FLOW_KEYS)].flat();
/** Finds frontmatter that may declare something, which spares parsing the rest. */
export const DECLARES = new RegExp(`\\b(?:${ALL_KEYS.join('|').replaceAll('_', '[_-]')})["']?\\s*[:：]`, 'i');

const MAX_DECLARED = 100;
const SENTENCE_LENGTH = 160;
const REACH = 120;
/** "Output of" and its like speak only of the name right after them. */
const NEAR = 8;

const CUES: Partial<Record<Role, string>> = {
  prerequisite: String.raw`[Pp]rerequisites?(?: skills?)?\**:|REQUIRED BACKGROUND|[Rr]equires the(?= \S+ skill)|前置(?:技能|条件)\**[:：]`,
  next: String.raw`[Nn]ext steps?(?: is|\**:)|[Hh]ands? (?:it |this )?(?:off|over) to|[Ff]eeds into|[Ff]ollowed by|[Tt]hen (?:use|run|invoke)|[Aa]fterwards,? (?:use|run)|下一步|然后(?:使用|用|调用)|完成后`,
  previous:
    '[Oo]utput (?:of|from)|(?:produced|generated|created) by|(?:[Uu]se|[Rr]un) after|[Aa]fter running|先(?:使用|用|运行)',
};
const CUED_ROLES = Object.entries(CUES).map(([role, cue]) => ({
  role: role as Role,
  pattern: new RegExp(`^(?:${cue})`),
}));
/** One search with no groups is the quickest way through a long body; the few finds are then told apart. */
const CUE = new RegExp(Object.values(CUES).join('|'), 'g');
const CLAUSE_END = /[\r\n。；;]|\.\s|\b(?:not|instead|unless)\b/;
/** "If it is not deployed, hand off to ..." is a detour, not the next step. */
const CONDITION = /\b(?:if|otherwise|unless)\b(?:(?!\.\s)[^\n])*$|如果[^\n。]*$/i;
/** A name with a hyphen, or a plain word that is called a skill. */
const NAME = /(?<![\w.-])(?:[\w-]+:)?(?:[a-z\d]+(?:-[a-z\d]+)+(?![\w-]|\.\w)|[a-z\d]+(?=[`*]* ?(?:skill\b|技能)))/g;

/** What the frontmatter gives under any of the keys, at its top or in `metadata`, as a list or with commas between. */
export function declared(frontmatter: Mapping, keys: readonly string[]): { key: string; value: string }[] {
  return [frontmatter, valueAt(frontmatter, 'metadata')]
    .flatMap((level) =>
      Object.keys(level ?? {})
        .filter((key) => keys.includes(key.toLowerCase().replaceAll('-', '_')))
        .flatMap((key) =>
          itemsAt(level, key)
            .flatMap((item) =>
              typeof item === 'string'
                ? item.split(/[,，、]/)
                : ['skills', 'skill', 'name', 'type', 'format'].flatMap((field) => stringsAt(item, field)),
            )
            .map((value) => ({ key, value: shorten(value, SENTENCE_LENGTH) })),
        ),
    )
    .filter(({ value }) => value !== '')
    .slice(0, MAX_DECLARED);
}

export function declaredReferences(frontmatter: Mapping): Reference[] {
  return (Object.keys(ROLE_KEYS) as Role[]).flatMap((role) =>
    declared(frontmatter, ROLE_KEYS[role]).map(({ key, value }) => ({ role, name: value, key })),
  );
}

/** The names that follow words such as "hand off to". Few of them will turn out to be skills. */
export function writtenReferences(text: string): Reference[] {
  const references: Reference[] = [];
  for (const match of text.matchAll(CUE)) {
    const start = match.index + match[0].length;
    const { role } = CUED_ROLES.find(({ pattern }) => pattern.test(text.slice(match.index, start + REACH))) ?? {};
    const [clause = ''] = text.slice(start, start + REACH).split(CLAUSE_END, 1);
    const names = [...clause.matchAll(NAME)].filter(({ index }) => role !== 'previous' || index <= NEAR);
    if (!role || names.length === 0 || CONDITION.test(text.slice(Math.max(0, match.index - REACH), match.index)))
      continue;
    for (const [name] of names)
      references.push({ role, name, sentence: shorten(redact(match[0] + clause), SENTENCE_LENGTH) });
    if (references.length >= MAX_DECLARED) break;
  }
  return references;
}
