import * as z from 'zod';
import { flag, list, section } from './fields.js';

export const gateSettings = () => ({
  gate: section({
    mode: z
      .preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), z.enum(['advise', 'enforce']))
      .prefault('advise')
      .describe(
        'Whether a matching skill is only offered, or required. `connect --enforce` sets it and wires its hooks.',
      ),
    allowDecline: flag(true).describe('Whether an agent may pass the gate by declining the match, with a reason.'),
    trustedProjects: list().describe("Project folders whose own skills may hold up a task, as the user's do."),
    memory: flag(true).describe('Whether a first task is told of the memory files that its host has not loaded.'),
    summary: flag(false).describe('Whether you see one line for each task: memory, matches and the skill chosen.'),
  }),
});
