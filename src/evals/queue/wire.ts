// Runs as they travel. Each side checks what it receives: a job can name no command, address or variable of its own.
import * as z from 'zod';
import { type Bundle, type BundleFile, bundleOf } from '../../files/bundle.js';
import type { Happening } from '../../hosts/events.js';
import { PURPOSES } from '../../hosts/runner.js';
import type { RunOutput, RunRequest } from '../../model/run.js';
import { failureSchema, usageSchema } from '../record.js';
import { PLAIN_NAME } from '../subject.js';

const WIRE_VERSION = 1;

const innerPath = z.string().refine((path) => path.split(/[\\/]/).every((part) => !/^\.{0,2}$/.test(part)));
const filesSchema = z.array(
  z.object({
    path: innerPath,
    content: z.string().transform((text) => Buffer.from(text, 'base64')),
    executable: z.boolean(),
  }),
);
/** Run bits are no part of a digest, so they travel beside it. */
const reference = z.object({ digest: z.string().regex(/^[0-9a-f]{64}$/), executables: z.array(z.string()) });

const jobSchema = z.object({
  version: z.literal(WIRE_VERSION, 'the eval and the worker are different versions of Skillwright'),
  purpose: z.enum(PURPOSES),
  prompt: z.string(),
  system: z.string().optional(),
  skill: z.object({ name: z.string().regex(PLAIN_NAME), explicit: z.boolean(), bundle: reference }).optional(),
  inputs: reference.optional(),
  env: z.record(z.string().regex(/^EVAL_\w*$/), z.string()).optional(),
  maxTurns: z.int().positive().optional(),
  maxCost: z.number().optional(),
  timeoutMs: z.number().positive(),
});

const outputSchema = z.object({
  answer: z.string(),
  events: z.array(z.custom<Happening>((event) => typeof event === 'object' && event !== null)),
  files: filesSchema,
  removed: z.array(z.string()),
  usage: usageSchema,
  ms: z.number(),
  failure: failureSchema.optional(),
  raw: z.string(),
});

export const packFiles = (files: readonly BundleFile[]): object[] =>
  files.map((file) => ({ ...file, content: file.content.toString('base64') }));

/** Throws unless the files are what the digest says. */
export function unpackBundle(digest: string, packed: unknown): Bundle {
  const bundle = bundleOf(filesSchema.safeParse(packed).data ?? []);
  if (bundle.digest !== digest) throw new Error(`The queue does not hold the files with the digest ${digest}.`);
  return bundle;
}

/** The bundles that a worker will ask for. */
export const bundlesOf = ({ skill, inputs }: RunRequest): Bundle[] =>
  [skill?.bundle, inputs].flatMap((bundle) => (bundle?.files.length ? bundle : []));

export function packRequest({ skill, inputs, ...rest }: RunRequest): z.input<typeof jobSchema> {
  const refer = ({ digest, files }: Bundle) => ({
    digest,
    executables: files.filter((file) => file.executable).map(({ path }) => path),
  });
  return {
    ...rest,
    version: WIRE_VERSION,
    skill: skill && { ...skill, bundle: refer(skill.bundle) },
    inputs: inputs?.files.length ? refer(inputs) : undefined,
  };
}

export async function unpackRequest(
  data: unknown,
  fetchBundle: (digest: string) => Promise<Bundle>,
): Promise<RunRequest> {
  const { skill, inputs, ...rest } = jobSchema.parse(data);
  const follow = async ({ digest, executables }: z.output<typeof reference>): Promise<Bundle> => {
    const { files } = await fetchBundle(digest);
    return { digest, files: files.map((file) => ({ ...file, executable: executables.includes(file.path) })) };
  };
  return {
    ...rest,
    skill: skill && { ...skill, bundle: await follow(skill.bundle) },
    inputs: inputs && (await follow(inputs)),
  };
}

export const packOutput = (output: RunOutput): object => ({ ...output, files: packFiles(output.files) });

export const unpackOutput = (data: unknown): RunOutput | undefined => outputSchema.safeParse(data).data;
