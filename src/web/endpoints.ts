// What lies under /api/. The functions are in api/table.ts, which only the lanes load.
import type { Context } from '../store/context.js';
import { type ErrorKind, explain } from '../store/errors.js';

export interface Setup {
  context: Context;
  /** Every action is refused. */
  dryRun: boolean;
  /** A workspace to show besides those that are found. */
  workspace?: string;
}

export type Lane = 'typing' | 'hook' | 'quick' | 'slow' | 'usage' | 'doctor' | 'change';

const reads = (lane: Lane) => ({ lane, writes: false });
const ACTS = { lane: 'quick', writes: true } as const;

export const ENDPOINTS = {
  status: reads('typing'),
  checks: reads('quick'),
  hosts: reads('doctor'),
  health: reads('doctor'),
  activity: reads('usage'),
  skills: reads('quick'),
  skill: reads('quick'),
  score: reads('slow'),
  usage: reads('usage'),
  related: reads('slow'),
  route: reads('typing'),
  offer: reads('hook'),
  map: reads('slow'),
  proposals: reads('quick'),
  evals: reads('quick'),
  report: reads('quick'),
  comparison: reads('quick'),
  workspaces: reads('quick'),
  workspace: reads('slow'),
  history: reads('quick'),
  plan: reads('change'),
  apply: { lane: 'change', writes: true } as const,
  mark: ACTS,
  reject: ACTS,
  feedback: ACTS,
  prefer: ACTS,
};

export type EndpointName = keyof typeof ENDPOINTS;

export const isEndpoint = (name: string): name is EndpointName => Object.hasOwn(ENDPOINTS, name);

const STATUSES = { input: 400, blocked: 403, problem: 409 } as const satisfies Record<ErrorKind, number>;

export interface Reply {
  status: 200 | 500 | (typeof STATUSES)[ErrorKind];
  json: string;
}

export function failure(error: unknown): Reply {
  const { code, message, hint, kind } = explain(error);
  return {
    status: code === 'unexpected' ? 500 : STATUSES[kind],
    json: JSON.stringify({ error: { code, message, hint } }),
  };
}
