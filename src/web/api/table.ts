import { parseData } from '../../files/parse.js';
import { recordFailure, recordRun } from '../../store/activity.js';
import { SkillwrightError } from '../../store/errors.js';
import { ENDPOINTS, type EndpointName, failure, type Reply } from '../endpoints.js';
import type { Desk, Handler } from './desk.js';

/** Each is loaded when it is first asked for, so a lane starts quickly. */
const HANDLERS = {
  status: async () => (await import('./status.js')).status,
  checks: async () => (await import('./status.js')).checks,
  hosts: async () => (await import('./hosts.js')).hosts,
  health: async () => (await import('./health.js')).health,
  activity: async () => (await import('./usage.js')).activity,
  usage: async () => (await import('./usage.js')).usage,
  skills: async () => (await import('./library.js')).skills,
  skill: async () => (await import('./skill.js')).skill,
  score: async () => (await import('./skill.js')).score,
  mark: async () => (await import('./skill.js')).mark,
  route: async () => (await import('./prompt.js')).route,
  offer: async () => (await import('./hook.js')).offer,
  feedback: async () => (await import('./feedback.js')).feedback,
  map: async () => (await import('./map.js')).map,
  related: async () => (await import('./map.js')).related,
  proposals: async () => (await import('./decisions.js')).proposals,
  reject: async () => (await import('./decisions.js')).reject,
  history: async () => (await import('./decisions.js')).history,
  plan: async () => (await import('./changes.js')).plan,
  apply: async () => (await import('./changes.js')).apply,
  evals: async () => (await import('./evals.js')).evals,
  report: async () => (await import('./evals.js')).report,
  comparison: async () => (await import('./evals.js')).comparison,
  prefer: async () => (await import('./evals.js')).prefer,
  workspaces: async () => (await import('./workspaces.js')).workspaces,
  workspace: async () => (await import('./workspace.js')).workspace,
} satisfies Record<EndpointName, () => Promise<Handler<never, object>>>;

type HandlerOf<Name extends EndpointName> = Awaited<ReturnType<(typeof HANDLERS)[Name]>>;

/** The page is checked against these. */
export type Input<Name extends EndpointName> = HandlerOf<Name> extends Handler<infer Given, unknown> ? Given : never;
export type Output<Name extends EndpointName> = Awaited<ReturnType<HandlerOf<Name>>>;

/** The action is done by now, so trouble here is left for `status` to tell. */
async function followUp({ appended, setup: { context } }: Desk): Promise<void> {
  const events = new Map(appended);
  appended.clear();
  const { settleAfter } = await import('../../workshop/progress/settle.js');
  await settleAfter(context, events).then(
    () => recordRun(context, 'dashboard'),
    (error) => recordFailure(context, 'dashboard', error),
  );
}

export async function reply(desk: Desk, name: EndpointName, input: string): Promise<Reply> {
  try {
    if (ENDPOINTS[name].writes && desk.setup.dryRun) {
      const message = 'The dashboard was started with --dry-run, so nothing was changed.';
      throw new SkillwrightError({ code: 'dry_run', kind: 'blocked', message, hint: 'Start it again without that.' });
    }
    const handler: Handler<never, object> = await HANDLERS[name]();
    const answer = await handler(desk, parseData(input, 'json', 'The request') as never);
    if (desk.appended.size > 0) await followUp(desk);
    return { status: 200, json: JSON.stringify(answer) };
  } catch (error) {
    return failure(error);
  }
}
