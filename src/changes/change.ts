import * as z from 'zod';
import { renamesSchema } from './renames.js';

export const CHANGE_VERSION = 1;

export const CONFIG_FORMATS = ['json', 'toml', 'yaml', 'text'] as const;

const absolutePath = z.string().regex(/^(?:[a-z]:)?[\\/]/i, 'expected an absolute path');
const innerPath = z.string().refine((file) => file.split(/[\\/]/).every((part) => !/^\.{0,2}$/.test(part)));
const mode = z.int().min(0).max(0o7777);
/** Bytes, as text wherever they are UTF-8. */
const content = z.union([z.string(), z.strictObject({ base64: z.base64() })]);

/** Undo leaves the step alone: it sets up something in our own home that later changes rely on too. */
const lasting = z.literal(true).optional();

export const editSchema = z.strictObject({
  /** The keys that lead to the entry. In a file of plain text, the name of a managed block. */
  at: z.array(z.string()).min(1),
  /** `at` leads to a list, and the edit is about one item of it. */
  item: z.literal(true).optional(),
  /** What may be replaced or removed. Anything else in its place is a conflict. */
  before: z.json().optional(),
  /** Absent to remove. */
  after: z.json().optional(),
  /** How many keys of `at` stood before we came, or -1 if not even the file did. A removal clears the rest once empty. */
  stood: z.int().min(-1).optional(),
});

const configStepSchema = z.strictObject({
  kind: z.literal('config'),
  path: absolutePath,
  format: z.enum(CONFIG_FORMATS),
  edits: z.array(editSchema),
  /** For a file that has to be made. */
  mode: mode.optional(),
  lasting,
  /** The bytes to put in place of the edits' result, for as long as the file has this digest. */
  exact: z.strictObject({ digest: z.string(), content: content.nullable() }).optional(),
});

const fileStepSchema = z.strictObject({
  kind: z.literal('file'),
  path: absolutePath,
  /** Null stands for no file. */
  before: content.nullable(),
  after: content.nullable(),
  /** For a file that has to be made. */
  mode: mode.optional(),
  lasting,
});

const stepSchema = z.discriminatedUnion('kind', [
  configStepSchema,
  fileStepSchema,
  z.strictObject({ kind: z.literal('mode'), path: absolutePath, mode }),
  z.strictObject({
    kind: z.literal('move'),
    path: absolutePath,
    to: absolutePath,
    /** The fingerprint that it must still have. */
    expected: z.string().optional(),
    /** The file that is the reason for the move, and what it held when that was planned. */
    because: z.strictObject({ path: absolutePath, held: z.string().nullable() }).optional(),
    /** Those of a folder's files, so that a conflict can name the ones that differ. */
    files: z.array(z.tuple([z.string(), z.string()])).optional(),
  }),
  z.strictObject({
    kind: z.literal('job'),
    /** The program that it runs. */
    path: absolutePath,
    scheduler: z.enum(['cron', 'launchd', 'Task Scheduler']),
    /** Only a job of ours can be named. */
    name: z.string().regex(/^skillwright-[a-z\d-]+$/),
    /** The job as its scheduler spells it, or null for none. */
    before: z.string().nullable(),
    after: z.string().nullable(),
  }),
  z.strictObject({
    kind: z.literal('place'),
    path: absolutePath,
    /** The fingerprint of what lies there and goes into the backup, or null for nothing. */
    replaces: z.string().nullable(),
    what: z.union([
      z.strictObject({ link: z.string() }),
      z.strictObject({ files: z.array(z.strictObject({ path: innerPath, content, mode: mode.optional() })) }),
    ]),
  }),
]);

/** One of several things that an earlier change did, by the name that its planner has for it. */
const partSchema = z.strictObject({ change: z.string(), part: z.string() });

export const changeSchema = z.strictObject({
  /** What it does, as an order: "Connect Codex". */
  title: z.string(),
  /** In order: each names its paths as the steps before it leave them. `steps.ts` makes them. */
  steps: z.array(stepSchema),
  /** Folders to remove afterwards, if they are empty. */
  tidy: z.array(absolutePath).optional(),
  /** The id of the change that this one reverts. */
  undoes: z.string().optional(),
  /** What it reverts of changes that otherwise stand. */
  undoesParts: z.array(partSchema).optional(),
  /** The parts of the change that it `undoes` which were back already, and which it passes over. */
  spares: z.array(z.string()).optional(),
  /** The folder of ours that it installs a copy of. */
  copies: absolutePath.optional(),
  /** The skills that it gives another name or folder. */
  renames: renamesSchema.optional(),
});

/** Everything that one command does outside our own folders, as plain data. It happens wholly or not at all. */
export type Change = z.output<typeof changeSchema>;
export type Step = z.output<typeof stepSchema>;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;
export type Edit = z.output<typeof editSchema>;
export type Json = NonNullable<Edit['after']> | null;
export type Content = z.output<typeof content>;
export type ConfigFormat = StepOf<'config'>['format'];
