import path from 'node:path';
import { isMapping, type Mapping, stringsAt, valueAt } from '../../files/data.js';
import { readExactText } from '../../files/read.js';
import { errorAt, type Located } from '../../files/strict.js';
import { parseStrictYaml } from '../../files/strict-yaml.js';
import { readDocument } from '../../skill/document.js';
import { asFlag, fieldsOf, readOpenAiFile } from '../../skill/fields.js';
import { withLowerKeys } from '../project-file.js';
import { type Invocation, MANIFEST_VERSION } from './file.js';

const MAX_BYTES = 4 * 2 ** 20;

export interface Manifest {
  source: Located;
  /** By each skill's path as it was typed. */
  skills: Mapping;
  /** The domains that entries may name. None means any. */
  domains: string[];
}

export function readManifest(file: string): Manifest {
  const source = parseStrictYaml(readExactText(file, MAX_BYTES), file);
  const data = withLowerKeys(source.data, 1);
  if (Number(valueAt(data, 'version')) > MANIFEST_VERSION)
    throw errorAt(source, ['version'], 'newer_format', 'it is for a newer Skillwright');
  const skills = isMapping(data) ? (data.skills ?? {}) : undefined;
  if (!isMapping(skills))
    throw errorAt(source, ['skills'], 'invalid_manifest', '"skills" should map each folder to its fields');
  return { source, skills, domains: stringsAt(data, 'domains') };
}

/** Who may start the skill, by its own files. Undefined where they cannot be read, which other rules report. */
export function invocationOf(skillFile: string): Invocation | undefined {
  try {
    const document = readDocument(skillFile);
    if (fieldsOf(document, '', readOpenAiFile(path.dirname(skillFile))).explicitOnly) return 'user';
    return asFlag(document.frontmatter['user-invocable']) === false ? 'model' : 'both';
  } catch {
    return undefined;
  }
}
