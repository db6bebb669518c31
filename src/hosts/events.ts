// The one model that every host's transcript is read into.
import type { HostId } from './host.js';

/** `other` is whatever came through the plain import without naming a host that we know. */
export type Origin = HostId | 'other';

/** A resumed conversation is the same conversation. */
export interface Conversation {
  host: Origin;
  id: string;
  /** The folder that it began in, or empty where the host does not say. */
  project: string;
  parent?: { id: string; link: 'fork' | 'subagent' };
  /** A program ran the host. That is real use too. */
  headless?: boolean;
  /** The id of the scheduled job that it ran for. */
  job?: string;
}

/** What a tool does, whatever its host calls it. */
export type Action = 'shell' | 'read' | 'write' | 'skill' | 'other';

/** `denied`: the user or a rule stopped it. `unknown`: the transcript holds no result. */
export type Outcome = 'ok' | 'failed' | 'denied' | 'unknown';

/**
 * The host's skill tool, the user typing its name, a read of its file, or our MCP server.
 * A `command` was typed too, but shows no skill's folder: it is a command file, or one of the host's own.
 */
export const ROUTES = ['tool', 'typed', 'read', 'mcp', 'command'] as const;
export type Route = (typeof ROUTES)[number];

export interface SkillLoad {
  /** As the transcript has it: a name, an id or a folder's name. */
  skill: string;
  route: Route;
  /** The skill's folder, where the transcript shows it. */
  folder?: string;
  /** What a command's output shows of this read, which counts before its exit status. */
  isDone?: boolean;
}

export interface Call {
  tool: string;
  action: Action;
  /** The command, the file or the skill. */
  target: string;
  input?: unknown;
}

export interface Result {
  outcome: Outcome;
  output?: string;
}

export interface Tokens {
  /** All that was sent, cached or not. */
  input: number;
  cached: number;
  /** All that came back, reasoning included. */
  output: number;
}

/** What needs no other record to be understood. */
export type Simple =
  /** What a person typed. */
  | { kind: 'prompt'; text: string }
  | { kind: 'reply'; text: string }
  | ({ kind: 'use' } & SkillLoad)
  | { kind: 'offer'; skills: string[] }
  | ({ kind: 'tokens' } & Tokens)
  /** `error` is the model's service failing. `cancel` is the user stopping or taking back a turn. */
  | { kind: 'error' | 'cancel' | 'compaction' };

export type Happening =
  | Simple
  /** `loads` are the skills that it tried to load. Each that it did load follows as a `use` with the same id. */
  | ({ kind: 'call'; loads: SkillLoad[] } & Call & Result);

export type TranscriptEvent = Happening & {
  /** The same in every copy of the history that holds it. Events of different kinds may share one. */
  id: string;
  /** Milliseconds since the epoch. */
  at: number;
  conversation: Conversation;
  /** The folder that the agent was in, where the host records that. A conversation may leave its project. */
  cwd?: string;
};
