// What a host implements so that evals can run it headless.
import fs from 'node:fs';
import path from 'node:path';
import type { Mapping } from '../files/data.js';
import type { Grant } from '../settings/evals.js';
import type { Context, Environment } from '../store/context.js';
import type { Call, Happening, Result } from './events.js';
import { type Fields, fields, unwrapJson } from './records.js';
import type { Entry } from './transcript.js';

/** `task`: do the work. `trigger`: only the choice of a skill matters. `answer`: reply from the prompt alone. */
export const PURPOSES = ['task', 'trigger', 'answer'] as const;

export interface Launch {
  purpose: (typeof PURPOSES)[number];
  /** An empty private folder for the host's settings, removed after the run. */
  home: string;
  /** The only skill that the run may see. It already lies in the working folder. */
  skill?: { name: string; text: string };
  model?: string;
  grant: readonly Grant[];
  maxTurns: number;
  maxCost?: number;
}

export interface RunFailure {
  /** Such as `api_error`, `tool_denied` or `turn_limit`. */
  code: string;
  message: string;
}

/** What a host printed, understood. */
export interface Reading {
  events: Happening[];
  /** In US dollars, where the host knows. */
  cost?: number;
  /** Whether the host said that its turn was over. */
  finished: boolean;
  failure?: RunFailure;
}

export interface HostRunner {
  program: string;
  /** Where it finds a project's skills. */
  skillsFolder: string;
  /** The files and folders at a project's top from which it takes settings. */
  projectSettings: readonly string[];
  /** What a user types before a skill's name to start it, on a host that honours skills meant for that alone. */
  invocation?: string;
  /** The exit status with which it says that the turns ran out, if it says it in no other way. */
  turnLimitStatus?: number;
  /** Keeps the user's login and provider, and shuts out their skills, memory, hooks and servers. The prompt goes to standard input. */
  prepare: (context: Context, launch: Launch) => { args: string[]; env: Environment };
  /** `records` are what it printed, and `home` is the launch's. */
  read: (records: readonly Fields[], home: string) => Reading;
}

export const TURN_LIMIT: RunFailure = { code: 'turn_limit', message: 'The agent ran out of turns.' };

export function recordsIn(lines: string): Fields[] {
  return lines.split('\n').map((line) => fields(unwrapJson(line)));
}

export function pick(settings: Mapping | undefined, keys: readonly string[]): Mapping {
  return Object.fromEntries(Object.entries(settings ?? {}).filter(([key]) => keys.includes(key)));
}

export function writeSettings(file: string, content: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode: 0o600 });
  return file;
}

/** Links the user's login into a private folder. We never read or copy it, and a token that the host renews is kept. */
export function shareLogin({ platform }: Context, from: string, to: string, names: readonly string[]): void {
  fs.mkdirSync(to, { recursive: true });
  const link = platform === 'win32' ? fs.linkSync : fs.symlinkSync;
  for (const name of names) {
    if (fs.existsSync(path.join(from, name))) link(path.join(from, name), path.join(to, name));
  }
}

export function callEvent(call: Call, result: Result): Happening {
  return { kind: 'call', loads: [], ...call, ...result };
}

/** The replies and calls among a transcript's entries, each call with its result. */
export function eventsOf(entries: readonly Entry[]): Happening[] {
  const results = new Map(entries.flatMap((entry) => (entry.kind === 'result' ? [[entry.callId, entry]] : [])));
  return entries.flatMap((entry): Happening[] => {
    if (entry.kind === 'reply') return [entry];
    if (entry.kind !== 'call') return [];
    const { tool, action, target, input, callId } = entry;
    const { outcome = 'unknown', output } = results.get(callId) ?? {};
    return [callEvent({ tool, action, target, input }, { outcome, output })];
  });
}
