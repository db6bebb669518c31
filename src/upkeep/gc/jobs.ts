import { spawnSync } from 'node:child_process';
import type { Job } from '../../hosts/job.js';
import { jobFiles } from '../../hosts/jobs.js';
import { loadSettings } from '../../settings/load.js';
import { isProtectedJob } from '../../settings/protection.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, diagnose, isMissing, SkillwrightError } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';

const CRONTAB_WAIT_MS = 10_000;
const MAX_MESSAGE_LENGTH = 300;

function readCrontab({ env }: Context): Job[] {
  const options = { env: { ...env, LC_ALL: 'C' }, encoding: 'utf8', timeout: CRONTAB_WAIT_MS } as const;
  const { status, stdout, stderr, error } = spawnSync('crontab', ['-l'], options);
  if (isMissing(error) || /no crontab|no such file|not allowed/i.test(stderr ?? '')) return [];
  if (status !== 0 && (error || stderr.trim())) {
    const message = `\`crontab -l\` failed: ${shorten(error?.message ?? stderr, MAX_MESSAGE_LENGTH)}`;
    throw new SkillwrightError({ code: 'unreadable_crontab', message, hint: 'Run it yourself to see why.' });
  }
  const lines = stdout.split('\n').filter((line) => /^\s*[^#\s]/.test(line));
  return lines.map((line) => ({ source: 'crontab', id: '', name: line.trim(), text: line, skills: [] }));
}

function gather(readers: readonly { file: string; read: () => Job[] }[]): { jobs: Job[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const jobs = readers.flatMap(({ file, read }) => {
    try {
      return read();
    } catch (error) {
      diagnostics.push(diagnose(file, error));
      return [];
    }
  });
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
