import type { HostId } from './host.js';
import { clineDialect, hermesDialect } from './others/dialects.js';
import type { Fields } from './records.js';

/** The moments of a conversation at which a host calls our hook. */
export type Moment = 'start' | 'prompt' | 'beforeTool' | 'afterTool' | 'toolFailure' | 'stop';

/** What the hook has to say, in no host's words. */
export interface Answer {
  /** For the agent to read. */
  context?: string;
  /** Why the tool call, or the end of the turn, is refused. */
  refusal?: string;
  /** For the user to read. */
  notice?: string;
}

/** How a host talks to a hook. */
export interface Dialect {
  host: HostId;
  /** The host's name for each moment that it has. */
  events: Partial<Record<Moment, string>>;
  /** How its model loads a listed skill, ending where the skill's name goes. Absent where it reads the file. */
  skillTool?: string;
  /** Its hook also runs in editors that keep their own list of MCP servers, so an offer names the file. */
  mayLackServer?: true;
  /** A pattern for the tools whose results we need to see. Absent means all. */
  watchedTools?: string;
  /** It takes the denial of a tool call as a decision at the top of the output. */
  deniesAtTop?: true;
  /** It loads a skill that the user writes as `$name` anywhere in a prompt. */
  expandsMentions?: true;
  /** A skill that we took out of its list still answers to `/name`. */
  runsHiddenCommands?: true;
  /** It answers in chat groups too, so a prompt may not be the user's. */
  hearsStrangers?: true;
  /** Other hosts run the hooks in its settings too. This tells their events from its own. */
  isBorrowed?: (sent: Fields) => boolean;
  /** Where its JSON is not that of the others: what it sends under their keys, and an answer under its own. */
  format?: { read: (sent: Fields) => Fields; write: (answer: Answer) => object };
}

const ROUTING_EVENTS = { start: 'SessionStart', prompt: 'UserPromptSubmit' };
const USUAL_EVENTS = { ...ROUTING_EVENTS, beforeTool: 'PreToolUse', afterTool: 'PostToolUse', stop: 'Stop' };
const CLAUDE_EVENTS = { ...USUAL_EVENTS, toolFailure: 'PostToolUseFailure' };

export const DIALECTS: readonly Dialect[] = [
  {
    host: 'claude',
    events: CLAUDE_EVENTS,
    skillTool: 'Skill tool, skill',
    watchedTools: 'Skill|mcp__skillwright__.*',
    runsHiddenCommands: true,
    // Cursor, and then Copilot.
    isBorrowed: (sent) => 'cursor_version' in sent || ('timestamp' in sent && !('transcript_path' in sent)),
  },
  { host: 'codex', events: USUAL_EVENTS, expandsMentions: true },
  {
    host: 'gemini',
    events: {
      start: 'SessionStart',
      prompt: 'BeforeAgent',
      beforeTool: 'BeforeTool',
      afterTool: 'AfterTool',
      stop: 'AfterAgent',
    },
    skillTool: 'activate_skill tool, name',
    watchedTools: 'activate_skill|run_shell_command|mcp_skillwright_.*',
    deniesAtTop: true,
  },
  // OpenCode has no hooks of this kind: our plugin for it speaks for it.
  { host: 'opencode', events: CLAUDE_EVENTS, skillTool: 'skill tool, name', watchedTools: 'skill|skillwright_.*' },
  {
    host: 'copilot',
    events: { ...ROUTING_EVENTS, afterTool: 'PostToolUse', toolFailure: 'PostToolUseFailure' },
    skillTool: 'skill tool, skill',
    watchedTools: 'skill|skillwright-.*',
    format: {
      read: (sent) => ({ ...sent, tool_response: sent.tool_result }),
      // It ignores `hookSpecificOutput` at these events.
      write: ({ context }) => ({ additionalContext: context }),
    },
  },
  { host: 'zcode', events: ROUTING_EVENTS },
  // So does our plugin for OpenClaw.
  { host: 'openclaw', events: { prompt: ROUTING_EVENTS.prompt }, hearsStrangers: true },
  hermesDialect,
  clineDialect,
];

export const dialectOf = (host: string | undefined): Dialect | undefined =>
  DIALECTS.find((dialect) => dialect.host === host);

export const canEnforce = (host: HostId | undefined): boolean => dialectOf(host)?.events.beforeTool !== undefined;

export function momentOf({ events }: Dialect, event: string): Moment | undefined {
  return (Object.keys(events) as Moment[]).find((moment) => events[moment] === event);
}

/** The answer as the host takes it. Codex discards an output whole if it has a top-level key that it does not know. */
export function outputOf(dialect: Dialect, moment: Moment, answer: Answer): object {
  if (dialect.format) return dialect.format.write(answer);
  const { context, refusal, notice } = answer;
  const hookEventName = dialect.events[moment];
  if (refusal === undefined) {
    return { hookSpecificOutput: context && { hookEventName, additionalContext: context }, systemMessage: notice };
  }
  if (moment === 'stop') return { decision: 'block', reason: refusal };
  if (dialect.deniesAtTop) return { decision: 'deny', reason: refusal };
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: refusal } };
}

/** How the gate's refusals begin. Some hosts hand one back as the next prompt. */
export const GATE_OPENING = 'Skillwright gate:';

const MACHINE_MADE =
  /^\s*<(?:task-notification|system-reminder|local-command-\w+|command-(?:name|message)|bash-(?:input|stdout|stderr)|teammate-message|subagent_notification|turn_aborted|environment_context|session_context|user_shell_command|hook_prompt|skill)[\s>]/;
/** `/name` or `$name` at the start: the user has chosen already. */
const TYPED_COMMAND = /^\s*(\/[\w:-]+|\$[a-z][a-z\d:-]*)(?:\s|$)/;

function withoutContext(prompt: string): string {
  return prompt.includes('<hook_context>') ? prompt.replace(/^\s*<hook_context>[\s\S]*?<\/hook_context>/, '') : prompt;
}

/** The command that the prompt calls, with its `/` or `$`, if it calls one. */
export function commandIn(prompt: string): string | undefined {
  const request = withoutContext(prompt).trimStart();
  return request[0] === '/' || request[0] === '$' ? TYPED_COMMAND.exec(request)?.[1] : undefined;
}

/** What a person asked in the prompt, or undefined where a machine made it or it only calls a command. */
export function requestIn(prompt: string): string | undefined {
  const request = withoutContext(prompt);
  const start = request.trimStart();
  const isMachineMade = start.startsWith(GATE_OPENING) || (start[0] === '<' && MACHINE_MADE.test(start));
  return isMachineMade || commandIn(start) !== undefined ? undefined : request;
}
