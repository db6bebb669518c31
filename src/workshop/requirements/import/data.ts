import { isMapping } from '../../../files/data.js';
import { errorAt, type KeyPath, type Located } from '../../../files/strict.js';
import type { Draft } from '../requirement.js';
import { type Cells, draftOf, placesOf } from './fields.js';

const LIST_NAME = /^(?:requirements?|items|data|需求)$/i;

function cellOf(source: Located, keys: KeyPath, value: unknown): string {
  if (Array.isArray(value) && keys.at(-1) !== 'id')
    return value.map((item, place) => cellOf(source, [...keys, place], item).replace(/\s+/g, ' ')).join('\n');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  throw errorAt(source, keys, 'wrong_type', 'expected text here; put it in quotes if it holds a colon');
}

function entryDraft(source: Located, keys: KeyPath, entry: unknown, place: string, id?: string): Draft {
  if (!isMapping(entry)) return draftOf({ id, text: cellOf(source, keys, entry) }, place);
  const labels = Object.keys(entry);
  const cells: Cells = Object.fromEntries(
    Object.entries(placesOf(labels)).map(([field, at]) => {
      const label = labels[at] as string;
      return [field, cellOf(source, [...keys, label], entry[label])];
    }),
  );
  if (cells.text === undefined) throw errorAt(source, keys, 'wrong_type', 'this requirement has no "text"');
  return draftOf({ id, ...cells }, place);
}

/** Reads a list of requirements, or a mapping from ids to them, at the top of JSON or YAML or under `requirements`. */
export function dataDrafts(source: Located, file: string): Draft[] {
  const { data } = source;
  const listKey = isMapping(data) ? Object.keys(data).find((key) => LIST_NAME.test(key.trim())) : undefined;
  const isWrapped = isMapping(data) && listKey !== undefined && typeof data[listKey] === 'object';
  const [keys, list] = isWrapped ? [[listKey], data[listKey]] : [[], data];
  if (Array.isArray(list))
    return list.flatMap((entry, at) =>
      entry === null ? [] : entryDraft(source, [...keys, at], entry, `${file}#${at + 1}`),
    );
  if (isMapping(list) && placesOf(Object.keys(list)).text !== undefined) return [entryDraft(source, keys, list, file)];
  if (isMapping(list) && (isWrapped || Object.keys(list).every((id) => /\d/.test(id))))
    return Object.entries(list).map(([id, entry]) => entryDraft(source, [...keys, id], entry, `${file}#${id}`, id));
  throw errorAt(source, keys, 'wrong_type', 'expected a list of requirements, at the top or under "requirements"');
}
