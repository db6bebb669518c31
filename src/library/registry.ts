import * as z from 'zod';
import type { StateFile } from '../store/state.js';

const marks = {
  enabled: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  pinned: z.boolean().optional(),
  /** `host` keeps it in the hosts' own lists; `library` lets `connect --slim` take it out. */
  placement: z.enum(['host', 'library']).optional(),
};

const source = z.object({
  label: z.string(),
  path: z.string(),
  /** The project that it is for, or the several. Absent means everywhere. */
  project: z.union([z.string(), z.array(z.string())]).optional(),
  movedFrom: z.string().optional(),
  except: z.array(z.string()).optional(),
  ...marks,
});

const skillRecord = z.object({
  /** What it was when last recorded, so that we can say what became of it. */
  name: z.string().optional(),
  folder: z.string().optional(),
  source: z.string().optional(),
  plugin: z.string().optional(),
  /** Where it counted as lying before the user rebound it, alone, to `folder`. */
  movedFrom: z.string().optional(),
  /** The digest of the text that the user accepted in spite of a safety error. */
  accepted: z.string().optional(),
  /** The same for its other files. */
  acceptedFiles: z.array(z.string()).optional(),
  ...marks,
  /** When Skillwright generated it, if it did. */
  generatedAt: z.iso.datetime().optional(),
  /** When it was last marked, in milliseconds since the epoch. An earlier rename of that folder was another skill's. */
  markedAt: z.number().optional(),
});

const registrySchema = z.object({
  sources: z.array(source).default([]),
  /** By the skill's id. */
  skills: z.record(z.string(), skillRecord).default({}),
});

export type Source = z.output<typeof source>;
export type SkillRecord = z.output<typeof skillRecord>;
export type Registry = z.output<typeof registrySchema>;

/** Whether it says anything that would not hold without it. */
export const isMarked = ({
  enabled,
  pinned,
  placement,
  tags,
  accepted,
  acceptedFiles,
  generatedAt,
}: SkillRecord): boolean =>
  enabled === false ||
  pinned !== undefined ||
  Boolean(placement ?? (tags?.length || accepted || acceptedFiles || generatedAt));

/** What the user has told us about their skills. */
export const REGISTRY: StateFile<typeof registrySchema> = { name: 'registry.json', version: 1, schema: registrySchema };
