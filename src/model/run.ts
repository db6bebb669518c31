// One run of an agent: what it is asked, and what comes back.
import type { Bundle, BundleFile } from '../files/bundle.js';
import type { Happening } from '../hosts/events.js';
import type { Launch, RunFailure } from '../hosts/runner.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Profile } from './profile.js';

/** It holds nothing of how the run will be graded, and no word of its arm. */
export interface RunRequest {
  purpose: Launch['purpose'];
  prompt: string;
  system?: string;
  /** `explicit` says that only a user may start it. */
  skill?: { name: string; explicit: boolean; bundle: Bundle };
  /** What its folder holds at the start. */
  inputs?: Bundle;
  env?: Record<string, string>;
  maxTurns?: number;
  maxCost?: number;
  timeoutMs: number;
}

export interface Usage {
  tokens: number;
  /** In US dollars. */
  cost: number;
  /** Which of the two the runner did not report, so that we worked it out. */
  estimated: ('tokens' | 'cost')[];
}

export interface RunOutput {
  answer: string;
  /** Replies and calls, in order. */
  events: Happening[];
  /** What it made or changed in its folder, and the inputs that it removed. */
  files: BundleFile[];
  removed: string[];
  usage: Usage;
  ms: number;
  /** With a failure the run says nothing of the skill, whatever else it holds. */
  failure?: RunFailure;
  /** All that the runner printed. */
  raw: string;
}

/** Carries out a run, here or elsewhere. `key` is the same whenever the same run is tried again. */
export type Execute = (profile: Profile, request: RunRequest, key: string, signal?: AbortSignal) => Promise<RunOutput>;

/** A run that has its folders. */
export interface Stage {
  context: Context;
  profile: Profile;
  request: RunRequest;
  /** The working folder. */
  work: string;
  /** Where the skill lies. Without a skill, an empty folder. */
  skillFolder: string;
  /** The skill's SKILL.md, or nothing. */
  skillText: string;
  signal?: AbortSignal;
}

/** What each kind of runner gives back. `tokens` events are among the others. */
export interface Performance {
  events: Happening[];
  cost?: number;
  failure?: RunFailure;
  raw: string;
}

export const DEFAULT_MAX_TURNS = 30;
export const RUNNER_MISSING = 'runner_missing';

/** Stops where a run found no program to start, as every other run would. */
export function requireStarted({ failure }: RunOutput): void {
  if (failure?.code !== RUNNER_MISSING) return;
  const hint = 'Install it, or correct its name in --command or the profile.';
  throw new SkillwrightError({ ...failure, kind: 'blocked', hint });
}

/** The output of a run that never got as far as a runner. */
export function failedRun(failure: RunFailure): RunOutput {
  return {
    answer: '',
    events: [],
    files: [],
    removed: [],
    usage: { tokens: 0, cost: 0, estimated: [] },
    ms: 0,
    failure,
    raw: '',
  };
}
