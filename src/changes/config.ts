import fs from 'node:fs';
import type { Mapping } from '../files/data.js';
import { parseData } from '../files/parse.js';
import { decode } from '../files/read.js';
import { rewriteText } from '../files/recode.js';
import { pause } from '../files/replace.js';
import { SkillwrightError } from '../store/errors.js';
import type { ConfigFormat, Edit, StepOf } from './change.js';
import { type Bytes, bytesOrNull, digestOf, readIfPresent } from './content.js';
import { depthOf, editData, isEmpty, isSame } from './edits.js';
import { parseBlocks, rewriteBlocks } from './formats/blocks.js';
import type { Rewriter } from './formats/difference.js';
import { rewriteJson } from './formats/json.js';
import { rewriteToml } from './formats/toml.js';
import { rewriteYaml } from './formats/yaml.js';

type ConfigFile = { path: string; format: ConfigFormat; edits?: readonly Edit[] };

/** Not a table at the top, which would set up every format's library for a run that only reads. */
const rewriterOf = (format: ConfigFormat): Rewriter =>
  ({ json: rewriteJson, toml: rewriteToml, yaml: rewriteYaml, text: rewriteBlocks })[format];

/** A file that was written this lately may be half-way through a write in place. */
const SETTLING_MS = 500;
const SETTLING_TRIES = 100;

function parse(text: string, { path, format, edits = [] }: ConfigFile): Mapping {
  if (format !== 'text') return parseData(text, format, path);
  return parseBlocks(
    text,
    path,
    edits.flatMap(({ at }) => at),
  );
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    // The caller has another way to try, or reports the fault itself.
    return undefined;
  }
}

/** Reads a file that a running host may be writing at this moment. */
export function readSettled(file: ConfigFile, location = file.path): Bytes {
  for (let tries = 0; ; tries++) {
    const bytes = readIfPresent(location);
    if (!bytes || tries === SETTLING_TRIES) return bytes;
    if (bytes.length > 0 && attempt(() => parse(decode(bytes), file))) return bytes;
    const stats = fs.statSync(location, { throwIfNoEntry: false });
    if (stats?.size === bytes.length && Date.now() - stats.mtimeMs > SETTLING_MS) return bytes;
    pause(10);
  }
}

/** The entries or managed blocks of a file, or undefined if there is no file. */
export function readConfig(file: ConfigFile): Mapping | undefined {
  const bytes = readSettled(file);
  return bytes ? parse(decode(bytes), file) : undefined;
}

function uneditable(file: string, reason: string, hint: string): SkillwrightError {
  return new SkillwrightError({ code: 'uneditable_file', message: `${file} ${reason}, so it was left alone.`, hint });
}

function rewrite(text: string, step: StepOf<'config'>, before: Mapping, after: Mapping): string {
  for (const way of rewriterOf(step.format)(text, before, after)) {
    const result = attempt(way);
    if (result === undefined) continue;
    const reread = attempt(() => parse(result, step));
    if (isSame(reread, after)) return result;
  }
  throw uneditable(
    step.path,
    'is written in a way that cannot be edited safely',
    'Look for a key that stands twice or lacks its quotes, then run the command again.',
  );
}

/** The bytes after the step, and the edits that had anything to do, each knowing what stood before it. */
export function editBytes(bytes: Bytes, step: StepOf<'config'>): { bytes: Bytes; done: Edit[] } {
  const text = bytes ? decode(bytes) : '';
  const before = parse(text, step);
  const { data, done } = editData(before, step.edits, step.path);
  const noted = done.map((edit) => ({ ...edit, stood: edit.stood ?? (bytes ? depthOf(before, edit.at) : -1) }));
  if (step.exact?.digest === digestOf(bytes)) return { bytes: bytesOrNull(step.exact.content), done: noted };
  if (done.length === 0) return { bytes, done };
  const edited = rewriteText(bytes ?? Buffer.alloc(0), (exact) => {
    if (exact === text) return rewrite(text, step, before, data);
    throw uneditable(step.path, 'is not UTF-8 text', 'Save it as UTF-8, then run the command again.');
  });
  const isSpent = isEmpty(data) && /^[\s{}]*$/.test(decode(edited)) && done.some(({ stood }) => stood === -1);
  return { bytes: isSpent ? null : edited, done: noted };
}
