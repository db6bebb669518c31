import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { failingProtectedJobs } from '../../upkeep/gc/jobs.js';
import { problemsSection, type Section } from './section.js';

export function protectedJobsSection(context: Context): Section {
  const { jobs, diagnostics } = failingProtectedJobs(context);
  const failing = jobs.map(({ name, source, message }) => ({
    message: `The protected job "${name}" is failing: ${message}`,
    hint: `See to it in ${source}. Skillwright never changes it.`,
  }));
  const problems = [...failing, ...diagnostics];
  return problemsSection({ failingJobs: jobs }, `${count(problems.length, 'problem')} with protected jobs.`, problems);
}
