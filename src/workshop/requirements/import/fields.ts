// The names that people give to the parts of a requirement.
import { meantWord } from '../../../text/slips.js';
import type { Draft } from '../requirement.js';

/** Within a field, the names that are surest come first. */
const NAMES = {
  id: 'id, requirementid, reqid, identifier, key, ref, no, number, #, 编号, 需求编号, 序号',
  text: 'text, requirement, requirements, requirementtext, statement, description, userstory, story, summary, title, name, 需求, 需求描述, 需求内容, 要求, 描述, 内容, 标题',
  accept:
    'accept, acceptance, acceptancecriteria, acceptancecriterion, acceptanceconditions, acceptancecondition, acceptancetest, criteria, ac, donewhen, 验收, 验收标准, 验收条件',
  priority: 'priority, prio, moscow, 优先级',
  evidence: 'evidence, evidenceclass, class, 证据, 证据类型',
  source: 'source, origin, 来源',
};

export type Field = keyof typeof NAMES;
export type Cells = Partial<Record<Field, string>>;

const FIELDS = Object.entries(NAMES).map(([field, names]) => [field as Field, names.split(', ')] as const);

const spelled = (label: string): string => label.toLowerCase().replace(/[^\p{L}#]/gu, '');

/** Where each field stands among these labels. */
export function placesOf(labels: readonly string[]): Partial<Record<Field, number>> {
  const words = labels.map(spelled);
  const places = FIELDS.map(([field, names]) => [
    field,
    names.map((name) => words.indexOf(name)).find((at) => at >= 0),
  ]);
  return Object.fromEntries(places.filter(([, place]) => place !== undefined));
}

const ALL_NAMES = FIELDS.flatMap(([, names]) => names);

/** As `placesOf`, for a table's header. A column that is passed over for a slip would take all its values with it. */
export function columnsOf(labels: readonly string[]): Partial<Record<Field, number>> {
  return { ...placesOf(labels.map((label) => meantWord(spelled(label), ALL_NAMES) ?? label)), ...placesOf(labels) };
}

export const fieldNamed = (label: string): Field | undefined => Object.keys(placesOf([label]))[0] as Field | undefined;

/** Several conditions in one cell stand on lines of their own. */
const conditionsIn = (cell: string): string[] =>
  cell.split(/[\r\n]+|<br ?\/?>/i).map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, ''));

/** `place` is where it stands in its file. */
export function draftOf({ text = '', accept = '', source, ...rest }: Cells, place: string): Draft {
  return {
    ...rest,
    text,
    accept: conditionsIn(accept),
    source: source?.trim() ? `${source.trim()} (${place})` : place,
  };
}
