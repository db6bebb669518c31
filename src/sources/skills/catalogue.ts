import path from 'node:path';
import { sha256 } from '../../files/digest.js';
import { readBytes } from '../../files/read.js';
import { routeFrom } from '../../files/spelling.js';
import { digestOfFiles } from '../../files/tree.js';
import type { Segment } from '../../routing/ranker/segment.js';
import { type Addition, indexInMemory } from '../../routing/ranker/segment-builder.js';
import { MAX_SKILL_BYTES, SKILL_FILE } from '../../skill/document.js';
import { fieldsOf } from '../../skill/fields.js';
import { attempt } from '../../store/attempt.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import { count, formatBytes } from '../../text/format.js';
import { sourceId } from '../registry.js';
import { walkFiles } from '../walk.js';
import { parseSourceSkill } from './document.js';

export interface ScanLimits {
  maxSkills: number;
  maxBytes: number;
  seconds: number;
}

export interface CatalogueSkill {
  id: string;
  name: string;
  description: string;
  /** Its SKILL.md. */
  path: string;
  sha256: string;
}

export interface Catalogue {
  skills: CatalogueSkill[];
  /** Its items are positions in `skills`. */
  index: Segment<number>[];
  /** The tree digest of every SKILL.md that was read, by its path from its root. */
  digest: string;
  bytes: number;
  /** The SKILL.md files that were found and not read, each with the reason. */
  unread: Diagnostic[];
  /** Links, folders that could not be listed, and roots that time ran out in. */
  diagnostics: Diagnostic[];
}

function limitReached(file: string, limit: string, option: string): Diagnostic {
  const message = `${file} was not read to its end: the scan reached its limit of ${limit}.`;
  return { code: 'scan_limit', path: file, message, hint: `Raise ${option}, or name smaller folders.` };
}

/** Reads every SKILL.md under the roots. It runs nothing and follows no link. */
export function scanCatalogue(roots: readonly string[], { maxSkills, maxBytes, seconds }: ScanLimits): Catalogue {
  const found: Omit<Catalogue, 'index' | 'digest'> = { skills: [], bytes: 0, unread: [], diagnostics: [] };
  const hashes: { path: string; sha256: string }[] = [];
  const deadline = performance.now() + seconds * 1000;
  const seen = new Set<string>();

  function read(root: string, file: string): Addition<number> {
    if (found.skills.length >= maxSkills)
      throw new SkillwrightError(limitReached(file, count(maxSkills, 'skill'), '--max-skills'));
    const bytes = readBytes(file, MAX_SKILL_BYTES);
    if (found.bytes + bytes.length > maxBytes)
      throw new SkillwrightError(limitReached(file, formatBytes(maxBytes), '--max-bytes'));
    const document = parseSourceSkill(bytes, file);
    const fields = fieldsOf(document, path.basename(path.dirname(file)));
    // A slice of a string would keep the whole file in memory.
    const { name, description } = structuredClone(fields);
    const skill = { id: sourceId(file), name, description, path: file, sha256: sha256(bytes) };
    found.bytes += bytes.length;
    hashes.push({ path: routeFrom(root, file).normalize('NFC'), sha256: skill.sha256 });
    return { item: found.skills.push(skill) - 1, document: { ...fields, body: document.body } };
  }

  function* additions(root: string): Generator<Addition<number>> {
    for (const { path: file, trouble } of walkFiles(root)) {
      if (performance.now() > deadline) {
        found.diagnostics.push(limitReached(root, count(seconds, 'second'), '--seconds'));
        return;
      }
      if (trouble) found.diagnostics.push(trouble);
      if (/\.(?:zip|skill)$/i.test(file) && file === root)
        found.diagnostics.push({
          code: 'unsupported_archive',
          path: file,
          message: `${file} is an archive, and is not searched.`,
          hint: 'Unpack it, and name the folder.',
        });
      if (trouble || path.basename(file).toUpperCase() !== SKILL_FILE.toUpperCase() || seen.has(file)) continue;
      seen.add(file);
      const result = attempt(found.unread, file, () => read(root, file));
      if (result) yield result;
    }
  }

  function* everyAddition(): Generator<Addition<number>> {
    for (const root of roots.toSorted()) yield* additions(root);
  }
  const index = indexInMemory(everyAddition());
  return { ...found, index, digest: digestOfFiles(hashes) };
}
