// What is recorded of one connection.
import * as z from 'zod';
import { CONFIG_FORMATS, editSchema } from '../changes/change.js';
import { HOST_IDS } from '../hosts/host.js';

const entry = editSchema
  .omit({ before: true })
  .extend({ path: z.string(), format: z.enum(CONFIG_FORMATS), after: z.json(), isTheirs: z.literal(true).optional() });
const parts = z.array(
  z.union([entry, z.object({ path: z.string(), text: z.string(), executable: z.boolean().optional() })]),
);

const selection = z.object({
  all: z.boolean(),
  /** Ids. */
  skills: z.array(z.string()),
  tags: z.array(z.string()),
});

export const connectionSchema = z.object({
  host: z.enum(HOST_IDS).optional(),
  project: z.string().optional(),
  /** In place of a host: the config file of another MCP client, or a file of rules. */
  config: z.string().optional(),
  rulesFile: z.string().optional(),
  /** What the user chose, which holds for every later `connect` until they choose again. */
  rules: z.boolean().optional(),
  skillList: z.boolean().optional(),
  slim: selection.optional(),
  /** Whether it has the hooks that the mode `enforce` needs. */
  enforces: z.boolean().optional(),
  /** The names that we took out of the host's list. */
  hidden: z.array(z.string()).default([]),
  /** Its copy of the bundled skill, as we wrote it, and whether the user asked for one. */
  bundledSkill: z.object({ folder: z.string(), fingerprint: z.string() }).optional(),
  wantsBundledSkill: z.boolean().optional(),
  /** What we put in its files, by purpose. */
  parts: z.object({ server: parts, hooks: parts, rules: parts, slim: parts }),
  /** The folders that we made for them. */
  folders: z.array(z.string()).default([]),
});

export type Connection = z.output<typeof connectionSchema>;
export type Selection = z.output<typeof selection>;
/** What tells one connection from another. */
export type Target = Pick<Connection, 'host' | 'project' | 'config' | 'rulesFile'>;
