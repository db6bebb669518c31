// The step that sets or removes one job of the system's scheduler.
import type { Context } from '../store/context.js';
import type { StepOf } from './change.js';
import { conflict } from './content.js';
import { cron } from './schedulers/cron.js';
import { launchd } from './schedulers/launchd.js';
import type { DailyJob, Scheduler } from './schedulers/scheduler.js';
import { taskScheduler } from './schedulers/task-scheduler.js';

type SchedulerName = StepOf<'job'>['scheduler'];

const SCHEDULERS: Record<SchedulerName, Scheduler> = { cron, launchd, 'Task Scheduler': taskScheduler };

export function schedulerOf({ platform }: Context): SchedulerName {
  if (platform === 'win32') return 'Task Scheduler';
  return platform === 'darwin' ? 'launchd' : 'cron';
}

/** The job of that name as the scheduler has it now, or null. */
export const readJob = (context: Context, name: string): string | null =>
  SCHEDULERS[schedulerOf(context)].read(context, name);

/** Makes the job of that name run `program` so, or with null removes it. */
export function setJob(
  context: Context,
  name: string,
  program: string,
  job: Omit<DailyJob, 'program'> | null,
): StepOf<'job'> {
  const scheduler = schedulerOf(context);
  const after = job && SCHEDULERS[scheduler].entryOf(name, { ...job, program });
  return { kind: 'job', path: program, scheduler, name, before: readJob(context, name), after };
}

/** The scheduler is read again, so that jobs which were added since the plan stay. */
export function performJob(context: Context, { scheduler, name, before, after }: StepOf<'job'>): void {
  const current = SCHEDULERS[scheduler].read(context, name);
  if (current === after) return;
  if (current !== before) throw conflict(`The job ${name} in ${scheduler}`, 'has later edits');
  SCHEDULERS[scheduler].write(context, name, after);
}
