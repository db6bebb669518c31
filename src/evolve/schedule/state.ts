import * as z from 'zod';
import type { StateFile } from '../../store/state.js';

const scheduleSchema = z.object({
  /** `03:00`. Absent while no job is installed. */
  at: z.string().optional(),
  /** The variables that move hosts' files, as they were at install: a scheduler starts its jobs without them. */
  env: z.record(z.string(), z.string()).default({}),
});
export const SCHEDULE: StateFile<typeof scheduleSchema> = { name: 'schedule.json', version: 1, schema: scheduleSchema };

const runSchema = z.object({
  /** ISO 8601. */
  at: z.string(),
  seconds: z.number(),
  /** Each is absent if its part failed. */
  tasks: z.int().optional(),
  proposed: z.int().optional(),
  retirements: z.int().optional(),
  failures: z.array(z.object({ part: z.string(), message: z.string(), hint: z.string() })),
});
export type NightlyRun = z.output<typeof runSchema>;

const lastRunSchema = z.object({ last: runSchema.optional() });
export const LAST_RUN: StateFile<typeof lastRunSchema> = { name: 'nightly.json', version: 1, schema: lastRunSchema };
