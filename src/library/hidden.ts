import * as z from 'zod';
import { HOST_IDS } from '../hosts/host.js';
import type { StateFile } from '../store/state.js';

const hiddenSchema = z.object({
  /** For each host, the names, patterns and files that we switched off in its settings. */
  hosts: z.partialRecord(z.enum(HOST_IDS), z.array(z.string())).default({}),
});

/** Tells what we took out of a host's list, and still serve, from what the user switched off. */
export const HIDDEN: StateFile<typeof hiddenSchema> = { name: 'hidden.json', version: 1, schema: hiddenSchema };
