import fs from 'node:fs';
import path from 'node:path';
import { stringsAt } from '../../files/data.js';
import { readText } from '../../files/read.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Job } from '../job.js';
import { fields, listOfFields, text, unwrapJson } from '../records.js';
import { hermesRoots } from './hermes-transcript.js';

const MAX_JOBS_BYTES = 16 * 2 ** 20;

export function hermesJobFiles(context: Context): string[] {
  return hermesRoots(context)
    .map((root) => path.join(root, 'cron', 'jobs.json'))
    .filter((file) => fs.existsSync(file));
}

export function readHermesJobs(source: string): Job[] {
  const data = unwrapJson(readText(source, MAX_JOBS_BYTES).trim() || '[]');
  const jobs = fields(data).jobs ?? data;
  if (!Array.isArray(jobs)) {
    throw new SkillwrightError({
      code: 'unparsable_file',
      message: `${source} is not a JSON list of jobs.`,
      hint: 'Correct the file.',
    });
  }
  return listOfFields(jobs).map((job) => {
    const id = String(job.id ?? '');
    const hasFailed = /error|fail|timeout/i.test(`${text(job.last_status)} ${text(job.state)}`);
    return {
      source,
      id,
      name: text(job.name) || id,
      text: `${text(job.prompt)}\n${text(job.script)}`,
      skills: [...stringsAt(job, 'skills'), ...stringsAt(job, 'skill')],
      failure: hasFailed
        ? { at: text(job.last_run_at), message: text(job.last_error) || text(job.last_status) }
        : undefined,
    };
  });
}
