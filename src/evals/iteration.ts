// Where an eval's runs are kept: `iteration-N/` in the workspace, laid out as the ecosystem's viewers expect.
import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { type BundleFile, MAX_BUNDLE_BYTES, writeFiles } from '../files/bundle.js';
import { sha256 } from '../files/digest.js';
import { namesIn } from '../files/folders.js';
import { readData } from '../files/parse.js';
import { decode, readBytes } from '../files/read.js';
import { rewriteText } from '../files/recode.js';
import { replaceFile } from '../files/replace.js';
import { fields, unwrapJson } from '../hosts/records.js';
import type { RunOutput } from '../model/run.js';
import { profileSchema } from '../settings/evals.js';
import { SPLITS } from '../skill/cases/case.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import { jsonText } from '../text/format.js';
import { hashName } from '../text/hash.js';
import { redact, redactData } from '../text/redact.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Arm } from './gate.js';
import type { EvalPlan, Slot } from './plan.js';
import { RECORD_VERSION, type RunRecord, recordSchema } from './record.js';

const VERSION = 1;
const MANIFEST = 'eval.json';
export const RECEIPT_FILE = 'receipt.json';
export const OUTPUT_FILE = 'output.json';

const profile = profileSchema.unwrap().extend({ name: z.string().optional() }).optional();
const manifestSchema = z.object({
  /** Tells this eval's runs from those of any other with the same plan. */
  id: z.string(),
  /** Whether every run has its grade. Until then, the same command resumes it. */
  finished: z.boolean(),
  skill: z.string(),
  judgedOn: z.enum(['behaviour', 'trigger']),
  isSelection: z.boolean(),
  /** Which use of the held-out cases it is. */
  use: z.int(),
  profile,
  judge: profile,
  digests: z.object({
    plan: z.string(),
    current: z.string(),
    candidate: z.string().optional(),
    cases: z.string(),
    profile: z.string().optional(),
    judge: z.string().optional(),
  }),
  /** `runs` is per arm, and none for a case that no model ran. */
  cases: z.array(z.object({ id: z.string(), kind: z.string(), split: z.enum(SPLITS), runs: z.int() })),
});

export type Iteration = z.output<typeof manifestSchema> & { folder: string };

/** What graders look at. */
export type Evidence = Pick<RunOutput, 'answer' | 'events' | 'files' | 'removed'>;

function numbersIn({ folder }: Workspace): number[] {
  return namesIn(folder)
    .flatMap((name) => /^iteration-(\d+)$/.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => b - a);
}

/** The newest iteration of ours that `fits`. Those that other tools made are passed over. */
export function findIteration(workspace: Workspace, fits: (iteration: Iteration) => boolean): Iteration | undefined {
  for (const number of numbersIn(workspace)) {
    const folder = path.join(workspace.folder, `iteration-${number}`);
    const source = path.join(folder, MANIFEST);
    const data = readData(source, 'json');
    if (!data) continue;
    refuseNewer(source, data.version, VERSION);
    const iteration = {
      ...validate(manifestSchema, data, { source, code: 'unreadable_state', hint: `Remove ${folder}.` }),
      folder,
    };
    if (fits(iteration)) return iteration;
  }
  return undefined;
}

/** The unfinished eval that the plan would carry on with, or else a new one that is not yet saved. */
export function iterationFor(plan: EvalPlan): Iteration {
  const { workspace, digests, judgedOn, isSelection, profile, judge } = plan;
  const last = plan.options.fresh ? undefined : findIteration(workspace, (one) => one.digests.plan === digests.plan);
  if (last && !last.finished) return last;
  const runs = new Map(plan.slots.map((slot) => [slot.case, slot.run]));
  return {
    folder: path.join(workspace.folder, `iteration-${(numbersIn(workspace)[0] ?? 0) + 1}`),
    ...{ id: randomUUID(), finished: false, skill: plan.subject.skill.name, judgedOn, isSelection, use: 1, digests },
    ...redactData({ profile, judge }),
    cases: plan.cases.map((one) => ({ id: one.id, kind: one.kind, split: one.split, runs: runs.get(one) ?? 0 })),
  };
}

export function saveIteration({ folder, ...manifest }: Iteration): void {
  writePrivate(path.join(folder, MANIFEST), jsonText({ version: VERSION, ...manifest }));
}

/** What the ecosystem's formats call an arm. */
export function configurationOf(arm: Arm, { candidate }: Iteration['digests']): string {
  if (arm === 'baseline') return 'without_skill';
  return arm === 'current' && candidate ? 'old_skill' : 'with_skill';
}

export function caseFolder(top: string, { id, kind }: { id: string; kind: string }): string {
  const plain = id
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .slice(0, 60);
  return path.join(top, `${kind === 'trigger' ? 'trigger' : 'eval'}-${plain === id ? id : `${plain}-${hashName(id)}`}`);
}

export function runFolder({ folder, digests }: Pick<Iteration, 'folder' | 'digests'>, slot: Slot): string {
  return path.join(caseFolder(folder, slot.case), configurationOf(slot.arm, digests), `run-${slot.run}`);
}

/** A file with a NUL is no text, and a chance find would break it. */
function withoutSecrets(file: BundleFile): BundleFile {
  const isText = isUtf8(file.content) || !decode(file.content).includes('\0');
  return isText ? { ...file, content: rewriteText(file.content, redact) } : file;
}

/** Stores what a run gave, without its secrets, and returns the digest that covers all of it. */
export function saveOutput(folder: string, { answer, events, files, removed, raw }: RunOutput): string {
  const [stored, printed] = [files.map(withoutSecrets), redact(raw)];
  const listed = stored.map(({ content, ...file }) => ({ ...file, sha256: sha256(content) }));
  const output = JSON.stringify({ ...redactData({ answer, events }), files: listed, removed, raw: sha256(printed) });
  fs.rmSync(folder, { recursive: true, force: true });
  writeFiles(path.join(folder, 'outputs'), stored);
  fs.writeFileSync(path.join(folder, 'raw.txt'), printed);
  fs.writeFileSync(path.join(folder, OUTPUT_FILE), output);
  return sha256(output);
}

export function loadOutput(folder: string): Evidence {
  const stored = readData(path.join(folder, OUTPUT_FILE), 'json', 2 * MAX_BUNDLE_BYTES) as unknown as Evidence;
  const contentOf = (file: BundleFile): Buffer => readBytes(path.join(folder, 'outputs', file.path), MAX_BUNDLE_BYTES);
  return { ...stored, files: stored.files.map((file) => ({ ...file, content: contentOf(file) })) };
}

export function saveRecord(folder: string, record: RunRecord): void {
  replaceFile(path.join(folder, RECEIPT_FILE), [JSON.stringify(record, null, 2)]);
}

/** The run's receipt, unless it is absent, cut short or no longer matches its output: such a run is made again. */
export function loadRecord(folder: string): RunRecord | undefined {
  const [source, output] = [path.join(folder, RECEIPT_FILE), path.join(folder, OUTPUT_FILE)];
  if (!fs.existsSync(source) || !fs.existsSync(output)) return undefined;
  const data = fields(unwrapJson(fs.readFileSync(source, 'utf8')));
  refuseNewer(source, data.version, RECORD_VERSION);
  const record = recordSchema.safeParse(data).data;
  return record?.digests.output === sha256(fs.readFileSync(output)) ? record : undefined;
}
