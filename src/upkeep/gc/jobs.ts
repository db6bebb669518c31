import { cronLines } from '../../changes/schedulers/cron.js';
import type { Job } from '../../hosts/job.js';
import { jobFiles } from '../../hosts/jobs.js';
import { loadSettings } from '../../settings/load.js';
import { isProtectedJob } from '../../settings/protection.js';
import { attempt } from '../../store/attempt.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, explain } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';

const MAX_MESSAGE_LENGTH = 300;

function readCrontab(context: Context): Job[] {
  try {
    const lines = cronLines(context).map((line) => Buffer.from(line, 'latin1').toString().trim());
    return lines
      .filter((line) => /^[^#]/.test(line))
      .map((line) => ({ source: 'crontab', id: '', name: line, text: line, skills: [] }));
  } catch (error) {
    if (explain(error).code === 'scheduler_missing') return [];
    throw error;
  }
}

function gather(readers: readonly { file: string; read: () => Job[] }[]): { jobs: Job[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const jobs = readers.flatMap(({ file, read }) => attempt(diagnostics, file, read) ?? []);
  return { jobs, diagnostics };
}

/** The user's crontab and the hosts' own scheduled jobs. */
export function readJobs(context: Context): { jobs: Job[]; diagnostics: Diagnostic[] } {
  return gather([{ file: 'crontab', read: () => readCrontab(context) }, ...jobFiles(context)]);
}

export interface FailingJob {
  id: string;
  name: string;
  source: string;
  /** As its host wrote it. */
  at: string;
  message: string;
}

/** The protected jobs whose last run failed. They are only ever reported. A crontab records no outcome. */
export function failingProtectedJobs(context: Context): { jobs: FailingJob[]; diagnostics: Diagnostic[] } {
  const settings = loadSettings(context);
  const { jobs, diagnostics } = gather(settings.protected.jobs.length > 0 ? jobFiles(context) : []);
  const failing = jobs.flatMap(({ id, name, source, failure }) => {
    if (!failure || !isProtectedJob(settings, { id, name, source })) return [];
    return [
      { id, name: redact(name), source, at: failure.at, message: shorten(redact(failure.message), MAX_MESSAGE_LENGTH) },
    ];
  });
  return { jobs: failing, diagnostics };
}
