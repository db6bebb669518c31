import path from 'node:path';
import { valueAt } from '../../files/data.js';
import { parseData } from '../../files/parse.js';
import { readBytes } from '../../files/read.js';
import { appendEvents } from '../../ledger/append.js';
import { parseDocument } from '../../skill/document.js';
import { attempt } from '../../store/attempt.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { tally } from '../../text/tally.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import { decodeWhole } from '../extract/text.js';
import { portablePaths } from '../portable.js';
import { ASSESSED, readHistory, subjectsOf } from './history.js';
import { isManifest, isTest, languageOf } from './kinds.js';
import { licenceIn } from './licence.js';
import { selectFrom } from './select.js';
import { readUnits, type Unit } from './units.js';

export interface Assessment extends Omit<Unit, 'files'> {
  files: number;
  /** What its manifest calls it, and the files that make it a project. */
  identity: { name?: string; version?: string; markers: string[] };
  /** Absent where it states none. `other` is a licence file that we do not recognise. */
  licence?: { name: string; file: string };
  /** How many files of tests it has. */
  tests: number;
  /** How many files it has in each language. */
  code: Record<string, number>;
}

const MAX_READ_BYTES = 2 ** 20;
const LICENCE_FILE = /^(?:(?:un)?licen[cs]e|copying)\b[^/]*$/i;
const NOTES = /\.(?:md|txt|rst)$/i;
/** Where manifests keep the fields of their package. */
const TABLES = [[], ['project'], ['package'], ['tool', 'poetry']];

function manifestData(text: string, file: string): unknown {
  if (file.endsWith('SKILL.md')) return parseDocument(Buffer.from(text)).frontmatter;
  if (file.endsWith('go.mod')) return { name: /^module (\S+)/m.exec(text)?.[1] };
  const format = /\.(json|toml|yaml)$/.exec(file)?.[1] as 'json' | 'toml' | 'yaml' | undefined;
  return format && parseData(text, format, file);
}

function fieldOf(data: unknown, key: string): string | undefined {
  const values = TABLES.flatMap((table) =>
    [[], ['text'], ['type']].map((inner) => valueAt(data, ...table, key, ...inner)),
  );
  const found = values.find((value) => typeof value === 'string');
  return found && shorten(found, 80);
}

function assess({ files, ...unit }: Unit, diagnostics: Diagnostic[]): Assessment {
  const paths = files.map((file) => file.path);
  const read = <Result>(inner: string, parse: (text: string, file: string) => Result): Result | undefined => {
    const file = unit.kind === 'project' ? path.join(unit.path, inner) : unit.path;
    return attempt(diagnostics, file, () => parse(decodeWhole(readBytes(file, MAX_READ_BYTES), file), file));
  };
  const markers = unit.kind === 'project' ? paths.filter((file) => !file.includes('/') && isManifest(file)) : [];
  const manifests = markers.map((file) => ({ file, data: read(file, manifestData) }));
  const field = (key: string): string | undefined => manifests.map(({ data }) => fieldOf(data, key)).find(Boolean);
  const [first = ''] = paths;
  const statesItsOwn = unit.kind === 'document' && unit.bytes <= MAX_READ_BYTES && (unit.hasCode || NOTES.test(first));
  const licenceFiles = paths.filter((file) => LICENCE_FILE.test(file));
  const licences = [
    ...(statesItsOwn ? paths : licenceFiles).map((file) => ({ file, name: read(file, licenceIn) })),
    ...manifests.map(({ file, data }) => ({ file, name: fieldOf(data, 'license') })),
    ...licenceFiles.map((file) => ({ file, name: 'other' })),
  ];
  return {
    ...unit,
    files: files.length,
    identity: { name: field('name'), version: field('version'), markers },
    licence: licences.find((licence): licence is Required<Assessment>['licence'] => licence.name !== undefined),
    tests: paths.filter(isTest).length,
    code: Object.fromEntries(tally(paths.flatMap((file) => languageOf(file) ?? []))),
  };
}

/** Reports on the chosen units, or on all, and records that each was assessed as it now is. Nothing in them is run. */
export async function assessUnits(
  context: Context,
  workspace: Workspace,
  selectors: readonly string[] = [],
  { dryRun = false } = {},
): Promise<{ units: Assessment[]; diagnostics: Diagnostic[] }> {
  const all = readUnits(context, workspace);
  const chosen = selectors.length > 0 ? [...new Set(selectors.flatMap((one) => selectFrom(context, all, one)))] : all;
  const diagnostics: Diagnostic[] = [];
  const units = chosen.map((unit) => assess(unit, diagnostics));
  const { isAssessed } = readHistory(context, workspace);
  const news = chosen.filter((unit) => !isAssessed(unit));
  const data = subjectsOf(news, portablePaths(context, workspace));
  if (!dryRun && news.length > 0)
    await appendEvents(context, ensureWorkspace(workspace).folder, [{ type: ASSESSED, data }]);
  return { units, diagnostics };
}
