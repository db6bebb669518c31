// The parts of `status` that have something to say only while there are problems.
import { hostStatuses } from '../connect/host-status.js';
import { damagedLedger } from '../ledger/files.js';
import { checkLedger } from '../ledger/read.js';
import type { Library } from '../library/library.js';
import { unavailable } from '../library/registrations.js';
import { currentFailures } from '../store/activity.js';
import type { Context } from '../store/context.js';
import { count } from '../text/format.js';
import { failingProtectedJobs } from './gc/jobs.js';

export interface Checked {
  /** Its fields in the JSON document. */
  data: object;
  heading: string;
  problems: readonly { message: string; hint: string }[];
}

/** The library is asked for only by the checks that need it, so that trouble with it spares the others. */
type Check = (context: Context, library: () => Library) => Checked;

const registrations: Check = (_, library) => {
  const missing = unavailable(library());
  const heading = `${count(missing.length, 'registration is', 'registrations are')} unavailable.`;
  return { data: { unavailable: missing }, heading, problems: missing };
};

const withheldSkills: Check = (_, library) => {
  const skills = library()
    .skills.filter(({ withheld }) => withheld)
    .map(({ id, name, path, hazard }) => ({
      id,
      name,
      path,
      message: `${name}: ${hazard?.message}`,
      hint: `Read ${path} and the files beside it. If you trust them, run \`skillwright edit ${id} --accept\`.`,
    }));
  const heading = `${count(skills.length, 'skill is', 'skills are')} neither offered nor served, for a safety error.`;
  return { data: { withheld: skills }, heading, problems: skills };
};

/** Background jobs, and hooks that were wired by hand. A connected host's own failure is shown beside that host. */
const background: Check = (context) => {
  const all = currentFailures(context);
  const statuses = all.length > 0 ? hostStatuses(context) : [];
  const connected: unknown[] = statuses.flatMap(({ host, hook }) => (hook ? [host] : []));
  const failures = all.filter(({ actor }) => !connected.includes(actor));
  return {
    data: { failures },
    heading: `${count(failures.length, 'hook or background job has', 'hooks or background jobs have')} failed.`,
    problems: failures.map(({ actor, at, message, hint }) => ({ message: `${actor}, at ${at}: ${message}`, hint })),
  };
};

const protectedJobs: Check = (context) => {
  const { jobs, diagnostics } = failingProtectedJobs(context);
  const failing = jobs.map(({ name, source, message }) => ({
    message: `The protected job "${name}" is failing: ${message}`,
    hint: `See to it in ${source}. Skillwright never changes it.`,
  }));
  const problems = [...failing, ...diagnostics];
  return {
    data: { failingJobs: jobs },
    heading: `${count(problems.length, 'problem')} with protected jobs.`,
    problems,
  };
};

const ledger: Check = (context) => {
  const { problem } = checkLedger(context.home);
  const problems = problem ? [damagedLedger(problem.message)].map(({ message, hint }) => ({ message, hint })) : [];
  return {
    data: { ledger: problem ?? null },
    heading: 'The ledger is damaged, so no decision can be recorded.',
    problems,
  };
};

export const STATUS_CHECKS: readonly Check[] = [registrations, withheldSkills, background, protectedJobs, ledger];
