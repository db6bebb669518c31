import * as z from 'zod';
import { flag, list, section } from './fields.js';

/** What a run may use beyond reading and writing in its own folder. */
export const GRANTS = ['shell', 'web'] as const;
export type Grant = (typeof GRANTS)[number];

const dollars = z.number().min(0);

export const profileSchema = z.lazy(() =>
  z.strictObject({
    /** A host, an API or `command`. Which there are is known only above the settings, and checked there. */
    runner: z.string().min(1),
    model: z.string().min(1).optional(),
    command: z.string().min(1).optional(),
    baseUrl: z
      .url({ protocol: /^https?$/, error: 'expected an address that begins with http:// or https://' })
      .optional(),
    /** The name of the environment variable that holds the key. The key itself is never stored. */
    keyVariable: z
      .string()
      .regex(/^[A-Z_][A-Z0-9_]*$/, 'expected the name of a variable, such as MY_KEY')
      .optional(),
    /** The name of the profile that grades its runs. */
    judge: z.string().min(1).optional(),
    grant: list(z.enum(GRANTS)),
    /** Off for a model behind an API that cannot call tools. */
    tools: flag(true),
    /** Its model follows a script, so its runs are fake-pipeline evidence. */
    scripted: flag(false),
    /** For a million tokens. */
    price: z.strictObject({ input: dollars, output: dollars }).optional(),
  }),
);

export type ProfileSettings = z.output<typeof profileSchema>;

export const evalSettings = () => ({
  profiles: z
    .preprocess((value) => value ?? {}, z.record(z.string(), profileSchema))
    .prefault({})
    .describe('Named ways to reach a model, each with its runner, model and judge.'),
  eval: section({
    profile: z.string().default('').describe('The profile that is used when none is named.'),
    runs: z.int().min(1).max(1000).default(3).describe('How often each case is run in each arm.'),
    heldOut: z.number().min(0).max(1).default(0.5).describe('The share of cases that is held out.'),
    concurrency: z.int().min(1).max(1000).default(4).describe('How many runs go on at once on this machine.'),
    timeout: z.number().positive().max(86_400).default(300).describe('The seconds that one run may take.'),
    maxCost: z.number().positive().default(25).describe('The US dollars that one command may spend on models.'),
    maxTokens: z.int().positive().default(20_000_000).describe('The tokens that one command may spend.'),
    maxTime: z.number().positive().max(604_800).default(7200).describe('The seconds that one eval may take.'),
  }),
});
