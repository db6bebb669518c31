import * as z from 'zod';
import { list, section } from './fields.js';

export const MAX_WINDOW_DAYS = 3650;

export const upkeepSettings = () => ({
  transcripts: section({
    exclude: list().describe('Project folders whose conversations are left out of everything. * stands for any text.'),
  }),
  gc: section({
    unusedDays: z
      .int()
      .min(1)
      .max(MAX_WINDOW_DAYS)
      .default(30)
      .describe('After how many days without use a generated skill is retired.'),
  }),
  protected: section({
    skills: list().describe('Skills, by name, id or folder, that no command changes or proposes to change.'),
    jobs: list().describe('Scheduled jobs, by name, id or words of a crontab line, that no command changes.'),
  }),
});
