// Parses JSON, TOML and YAML.
import { loadAll, YAMLException } from 'js-yaml';
import JSON5 from 'json5';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isMissing, messageOf, SkillwrightError } from '../store/errors.js';
import { isMapping, type Mapping } from './data.js';
import { readText } from './read.js';

export type DataFormat = 'json' | 'toml' | 'yaml';

export { YAMLException };

const MAX_DATA_BYTES = 64 * 2 ** 20;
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

/** Hosts allow comments and more in their JSON. The native parser goes first because it is far quicker. */
function parseLenientJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim() ? JSON5.parse(text) : undefined;
  }
}

const PARSERS: Record<DataFormat, (text: string) => unknown> = {
  json: parseLenientJson,
  toml: (text) => parseToml(text, { integersAsBigInt: 'asNeeded' }),
  yaml: parseYaml,
};

/** Parses the text of a configuration file, which must hold a mapping or nothing. */
export function parseData(text: string, format: DataFormat, source: string): Mapping {
  try {
    const data = PARSERS[format](text) ?? {};
    if (isMapping(data)) return data;
    throw new Error('it does not hold keys and values');
  } catch (error) {
    const [why] = messageOf(error)
      .replace(/^(?:JSON5|Invalid TOML document): /, '')
      .split('\n');
    // The other parsers give the place in their first line.
    const place = error instanceof TomlError ? ` (${error.line}:${error.column})` : '';
    throw new SkillwrightError({
      code: 'unparsable_file',
      message: `${source} is not valid ${format.toUpperCase()}: ${why}${place}.`,
      hint: 'Correct the file, then run the command again.',
    });
  }
}

/** Reads a configuration file. Undefined means that it does not exist. */
export function readData(file: string, format: DataFormat, limit = MAX_DATA_BYTES): Mapping | undefined {
  try {
    return parseData(readText(file, limit), format, file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
