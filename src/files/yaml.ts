import { loadAll, YAMLException } from 'js-yaml';

export { YAMLException };

// Twenty aliases expand a document at most some 1,500 times.
const MAX_YAML_ALIASES = 20;

export const ALIAS_LOOP = 'an alias stands inside its own anchor';

/** Whether a value holds itself, as YAML's `&a [*a]` does. Nothing that walks such data would end. */
export function holdsItself(value: unknown, above = new Set<unknown>()): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (above.has(value)) return true;
  const isFound = Object.values(value).some((inner) => holdsItself(inner, above.add(value)));
  above.delete(value);
  return isFound;
}

/** Parses one YAML document within our limits. Empty text gives undefined; a fault throws a `YAMLException`. */
export function parseYaml(text: string): unknown {
  const documents = loadAll(text, { maxAliases: MAX_YAML_ALIASES }).filter((document) => document !== null);
  if (documents.length > 1) throw new YAMLException('expected one document, but found several');
  if (text.includes('*') && holdsItself(documents[0])) throw new YAMLException(ALIAS_LOOP);
  return documents[0];
}
