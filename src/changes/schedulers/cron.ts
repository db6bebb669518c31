import type { Context } from '../../store/context.js';
import { runScheduler, type Scheduler } from './scheduler.js';

/** One character for each byte, so that other jobs come back as they were, in whatever encoding. */
const BYTES = 'latin1';

/** The user's crontab, line by line with the line ends, in `BYTES`. */
export function cronLines(context: Context): string[] {
  const table = runScheduler(context, ['crontab', '-l'], {
    isAbsence: (stderr) => /no crontab|no such file|not allowed/i.test(stderr),
  });
  return table?.toString(BYTES).match(/[^\n]*\n|[^\n]+/g) ?? [];
}

const isOurs = (name: string, line: string): boolean => !/^\s*#/.test(line) && line.trimEnd().endsWith(`# ${name}`);

export const cron: Scheduler = {
  entryOf(name, { hour, minute, program, args }) {
    // Cron takes a bare % for a line end, inside quotes too.
    const quoted = `'${program.replaceAll("'", `'\\''`).replaceAll('%', `'\\%'`)}'`;
    return `${minute} ${hour} * * * ${quoted} ${args.join(' ')} >/dev/null 2>&1 # ${name}`;
  },
  read(context, name) {
    const line = cronLines(context).find((one) => isOurs(name, one));
    return line === undefined ? null : Buffer.from(line, BYTES).toString().trimEnd();
  },
  write(context, name, entry) {
    const others = cronLines(context)
      .filter((line) => !isOurs(name, line))
      .join('')
      .replace(/[^\n]$/, '$&\n');
    const input = Buffer.concat([Buffer.from(others, BYTES), Buffer.from(entry === null ? '' : `${entry}\n`)]);
    runScheduler(context, ['crontab', '-'], { input });
  },
};
