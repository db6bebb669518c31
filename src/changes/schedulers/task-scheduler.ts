import fs from 'node:fs';
import path from 'node:path';
import { replaceFile } from '../../files/replace.js';
import type { Context } from '../../store/context.js';
import { readIfPresent } from '../content.js';
import { clockOf, runScheduler, type Scheduler } from './scheduler.js';

/** `schtasks` describes a task in the user's language and code page, so it is only asked whether there is one. */
const noteOf = ({ home }: Context, name: string): string => path.join(home, 'bin', `${name}.task`);

export const taskScheduler: Scheduler = {
  entryOf: (_, job) => `${clockOf(job)} "${job.program}" ${job.args.join(' ')}`,
  read(context, name) {
    if (runScheduler(context, ['schtasks', '/Query', '/TN', name], { isAbsence: () => true }) === null) return null;
    return readIfPresent(noteOf(context, name))?.toString() ?? '';
  },
  write(context, name, entry) {
    if (!entry) {
      runScheduler(context, ['schtasks', '/Delete', '/TN', name, '/F']);
      return fs.rmSync(noteOf(context, name), { force: true });
    }
    const [clock = '', command = ''] = entry.split(/ (.*)/);
    runScheduler(context, ['schtasks', '/Create', '/TN', name, '/SC', 'DAILY', '/ST', clock, '/TR', command, '/F']);
    replaceFile(noteOf(context, name), [entry]);
  },
};
