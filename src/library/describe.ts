import path from 'node:path';
import type { Mapping } from '../files/data.js';
import { sha256 } from '../files/digest.js';
import { MISSING } from '../files/stamp.js';
import { readDocument, type SkillDocument } from '../skill/document.js';
import { fieldsOf, readOpenAiFile, salvageOpenAiFile } from '../skill/fields.js';
import { findHazards } from '../skill/hazards.js';
import { OPENAI_FILE } from '../skill/names.js';
import { attempt } from '../store/attempt.js';
import type { Diagnostic } from '../store/errors.js';
import { lineAt } from '../text/edits.js';
import { idAt, locationOf } from './id.js';
import { originInFrontmatter } from './origin.js';
import { defectsOf, sightingsOf } from './sightings.js';
import type { Root, Skill } from './skill.js';
import type { Found, Place } from './walk.js';

/** A skill that cannot be read has only diagnostics. */
export interface Described {
  skill?: Skill;
  diagnostics: Diagnostic[];
}

const SAMPLE_FOLDER = /(?:^|\/)(?:evals?|tests?|testdata|fixtures?|assets|templates?|examples?)(?:\/|$)/;

interface Way {
  place: Place;
  root: Root;
}

/** Where the skill counts as lying. A plugin's does not move with each version. */
function locationBy(file: string, { root, place }: Way): string {
  if (root.flat) return file.slice(0, -'.md'.length);
  const folder = path.dirname(file);
  if (root.plugin) return `${root.owner}/${root.plugin.key}/${place.route || path.basename(folder)}`;
  return locationOf(folder, root.moves);
}

/** The first safety error in a skill's text, if it has any. */
export function hazardIn(text: string): Skill['hazard'] {
  const hazard = findHazards(text).find(({ isError }) => isError);
  return hazard && { message: hazard.message, digest: sha256(text) };
}

/** The faults after which some of the frontmatter may be lost to us too. */
function lossesIn(file: string, { text, faults }: SkillDocument): Diagnostic[] {
  return faults
    .filter(({ kind, edit }) => !edit && kind !== 'byte-order-mark' && kind !== 'utf-16')
    .map(({ offset, message }) => ({
      code: 'partly_read',
      path: file,
      message: `${file}:${lineAt(text, offset)}: ${message}`,
      hint: 'Correct that line, and save the file as UTF-8.',
    }));
}

function assemble(found: Found, roots: readonly Root[], document: SkillDocument, openAi: Mapping | undefined): Skill {
  const reached = found.places.map((place) => ({ place, root: roots[place.root] as Root }));
  // A skill that the user also keeps outside a plugin is theirs, on every host.
  const main = reached.find((way) => !way.root.owner) ?? (reached[0] as Way);
  const { root } = main;
  const baseName = root.flat ? path.basename(found.file, '.md') : path.basename(path.dirname(found.file));
  const fields = fieldsOf(document, baseName, openAi);
  const isSample = ({ route, outer }: Place): boolean => outer !== undefined && SAMPLE_FOLDER.test(route.slice(outer));
  return {
    id: idAt(locationBy(found.file, main)),
    ...fields,
    name: root.plugin ? `${root.plugin.name}:${fields.name}` : fields.name,
    path: found.file,
    kind: root.flat ? 'command' : 'skill',
    scope: root.scope,
    owners: root.owner && [...new Set(reached.flatMap((way) => way.root.owner ?? []))],
    plugin: root.plugin?.key,
    source: reached.find((way) => way.root.source)?.root.source,
    sample: found.places.every(isSample) || undefined,
    hazard: hazardIn(document.text),
    origin: originInFrontmatter(document.frontmatter),
    keys: Object.keys(document.frontmatter),
    hosts: sightingsOf(found, roots, fields.name, defectsOf(found, document)),
  };
}

/** Reads a skill that a scan found. Trouble comes back as diagnostics. */
export function describeSkill(found: Found, roots: readonly Root[]): Described & { document?: SkillDocument } {
  const diagnostics: Diagnostic[] = [];
  const document = attempt(diagnostics, found.file, () => readDocument(found.file));
  if (!document) return { diagnostics };
  const folder = path.dirname(found.file);
  const hasOpenAiFile = (found.openAiStamp ?? MISSING) !== MISSING;
  const openAiFile = path.join(folder, OPENAI_FILE);
  let openAi = hasOpenAiFile ? attempt(diagnostics, openAiFile, () => readOpenAiFile(folder)) : undefined;
  if (diagnostics.some(({ code }) => code === 'unparsable_file'))
    openAi = attempt(diagnostics, openAiFile, () => salvageOpenAiFile(folder));
  const skill = attempt(diagnostics, found.file, () => assemble(found, roots, document, openAi));
  return skill
    ? { skill, document, diagnostics: [...diagnostics, ...lossesIn(found.file, document)] }
    : { diagnostics };
}

/** As `describeSkill`, without the text. */
export function summarise(found: Found, roots: readonly Root[]): Described {
  const { skill, diagnostics } = describeSkill(found, roots);
  return { skill, diagnostics };
}
