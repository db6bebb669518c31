// Parses JSON, TOML and YAML.
import JSON5 from 'json5';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isMissing, messageOf, SkillwrightError } from '../store/errors.js';
import { isMapping, type Mapping } from './data.js';
import { readText } from './read.js';
import { parseYaml } from './yaml.js';

export type DataFormat = 'json' | 'toml' | 'yaml';

const MAX_DATA_BYTES = 64 * 2 ** 20;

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
  // Naming it here without a call would set up the YAML parser for every run.
  yaml: (text) => parseYaml(text),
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
