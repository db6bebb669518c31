import type { HostId } from './host.js';

/** The moments of a conversation at which a host calls our hook. */
export type Moment = 'start' | 'prompt';

/** How a host talks to a hook. */
export interface Dialect {
  host: HostId;
  /** The host's name for each moment. */
  events: Record<Moment, string>;
  /** How its model loads a listed skill, ending where the skill's name goes. Absent where it reads the file. */
  skillTool?: string;
}

const USUAL_EVENTS = { start: 'SessionStart', prompt: 'UserPromptSubmit' };

export const DIALECTS: readonly Dialect[] = [
  { host: 'claude', events: USUAL_EVENTS, skillTool: 'Skill tool, skill' },
  { host: 'codex', events: USUAL_EVENTS },
  { host: 'gemini', events: { start: 'SessionStart', prompt: 'BeforeAgent' }, skillTool: 'activate_skill tool, name' },
  // OpenCode has no hooks of this kind: our plugin for it speaks for it.
  { host: 'opencode', events: USUAL_EVENTS, skillTool: 'skill tool, name' },
  { host: 'zcode', events: USUAL_EVENTS },
];

/** The one output that adds context in every dialect. Codex discards it whole if it has any other top-level key. */
export function contextOutput(event: string, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: event, additionalContext } };
}

const MACHINE_MADE =
  /^\s*<(?:task-notification|system-reminder|local-command-\w+|command-(?:name|message)|bash-(?:input|stdout|stderr)|teammate-message|subagent_notification|turn_aborted|environment_context|session_context|user_shell_command|hook_prompt|skill)[\s>]/;
/** `/name` or `$name` at the start: the user has chosen already. */
const TYPED_COMMAND = /^\s*(?:\/[\w:-]+|\$[a-z][a-z\d:-]*)(?:\s|$)/;

/** What a person asked in the prompt, or undefined where a machine made it or it only calls a command. */
export function requestIn(prompt: string): string | undefined {
  const request = prompt.replace(/^\s*<hook_context>[\s\S]*?<\/hook_context>/, '');
  return MACHINE_MADE.test(request) || TYPED_COMMAND.test(request) ? undefined : request;
}
