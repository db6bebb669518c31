import fs from 'node:fs';
import path from 'node:path';
import { isMapping, type Mapping } from '../../files/data.js';
import { SKILL_FILE } from '../../skill/document.js';
import { messageOf } from '../../store/errors.js';
import { listOf, shorten } from '../../text/format.js';
import { Page } from '../page.js';
import { withLowerKeys } from '../project-file.js';
import { type Finding, findingsOf, type RuleInfo } from '../rule.js';
import type { Selection } from '../targets.js';
import { CHOICES, keyOf, skillsUnder, UNCLASSIFIED } from './file.js';
import { invocationOf, type Manifest, readManifest } from './read.js';
import { MANIFEST_RULES } from './rules.js';

type Complaint = [rule: RuleInfo, field: string | undefined, message: string];

const FIELDS = [...Object.keys(CHOICES), 'owner', 'domains'];
const wordOf = (value: unknown): string =>
  (typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? '')).trim().toLowerCase();
const isOpen = (value: unknown): boolean => ['', UNCLASSIFIED].includes(wordOf(value));

function* valueComplaints(entry: Mapping, domains: readonly string[]): Generator<Complaint> {
  const { invalid, unclassified } = MANIFEST_RULES;
  for (const field of Object.keys(entry).filter((key) => !FIELDS.includes(key)))
    yield [invalid, field, `has the unknown field "${field}"`];
  for (const [field, choices] of Object.entries<readonly string[]>(CHOICES)) {
    if (!isOpen(entry[field]) && !choices.includes(wordOf(entry[field])))
      yield [
        invalid,
        field,
        `has the ${field} "${shorten(wordOf(entry[field]), 40)}", and not ${listOf(choices, 'or')}`,
      ];
  }
  for (const field of ['owner', 'domains']) {
    if (![entry[field] ?? []].flat().every((value) => typeof value === 'string'))
      yield [invalid, field, `has something other than text as its ${field}`];
  }
  const allowed = domains.map(wordOf);
  for (const domain of [entry.domains ?? []].flat().map(wordOf)) {
    if (allowed.length > 0 && !allowed.includes(domain))
      yield [invalid, 'domains', `names the domain "${domain}", which "domains" does not list`];
  }
  const open = FIELDS.filter((field) => isOpen(entry[field]));
  if (open.length > 0) yield [unclassified, undefined, `has no ${listOf(open, 'or')} yet`];
}

function* diskComplaints(entry: Mapping, skillFile: string): Generator<Complaint> {
  if (!fs.existsSync(skillFile)) {
    if (wordOf(entry.lifecycle) !== 'retired') yield [MANIFEST_RULES.stale, undefined, 'is not a skill on disk'];
    return;
  }
  const claimed = CHOICES.invocation.find((choice) => choice === wordOf(entry.invocation));
  const actual = claimed && invocationOf(skillFile);
  if (actual && actual !== claimed)
    yield [
      MANIFEST_RULES.invocation,
      'invocation',
      `has the invocation "${claimed}", but the skill's own files say "${actual}"`,
    ];
}

function reconcile({ source, skills, domains }: Manifest, selection: Selection): Finding[] {
  const { file } = source;
  const page = new Page(file, source.text);
  const onDisk = skillsUnder(file, selection);
  const listed = new Set(Object.keys(skills).map(keyOf));
  const ofEntries = Object.entries(skills).flatMap(([typed, given]) => {
    const entry = withLowerKeys(given ?? {}, 1);
    const skillFile = onDisk.get(keyOf(typed))?.file ?? path.resolve(file, '..', keyOf(typed), SKILL_FILE);
    const complaints: Complaint[] = isMapping(entry)
      ? [...valueComplaints(entry, domains), ...diskComplaints(entry, skillFile)]
      : [[MANIFEST_RULES.invalid, undefined, 'has no fields under it']];
    return complaints.flatMap(([rule, field, what]) => {
      const offset =
        (field ? source.offsetOf(['skills', typed, field]) : undefined) ?? source.offsetOf(['skills', typed]);
      return findingsOf(rule, { message: `${typed} ${what}.`, page, offset }, file, selection.config);
    });
  });
  const ofDisk = [...onDisk]
    .filter(([key]) => !listed.has(key))
    .flatMap(([key, found]) =>
      findingsOf(
        MANIFEST_RULES.unlisted,
        { message: `${key} is not in ${path.basename(file)}.` },
        found.file,
        selection.config,
      ),
    );
  return [...ofEntries, ...ofDisk];
}

/** Checks the manifest's values, and holds it against the disk both ways. */
export function checkManifest(file: string, selection: Selection): Finding[] {
  try {
    return reconcile(readManifest(file), selection);
  } catch (error) {
    const [, line = 1, message = messageOf(error)] =
      /^:(\d+):\d+: (.*)/s.exec(messageOf(error).replace(file, '')) ?? [];
    return findingsOf(MANIFEST_RULES.invalid, { message, line: Number(line) }, file, selection.config);
  }
}
