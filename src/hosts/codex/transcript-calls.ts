// Codex records a tool call as one finished item, or in its older dialect as a call and a later output.
import type { Call, Outcome } from '../events.js';
import {
  amount,
  callOf,
  commandOf,
  contentText,
  type Fields,
  fields,
  outcomeOfStatusLine,
  type ToolTable,
  text,
  unwrapJson,
} from '../records.js';
import type { Entry } from '../transcript.js';

const TOOLS: ToolTable = {
  exec_command: ['shell', 'cmd'],
  shell: ['shell', 'command'],
  shell_command: ['shell', 'command'],
  read_file: ['read', 'file_path'],
};
const EXIT_LINE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const REFUSED = /^.{0,80}(?:rejected by user|aborted by user)/i;
const COULD_NOT_RUN = /^(?:\w+ (?:verification )?failed|failed to |unsupported call)/;

function finished(item: Fields, call: Call, hasFailed: boolean, output: unknown): Entry[] {
  const callId = text(item.id);
  const outcome = item.status === 'declined' ? 'denied' : hasFailed || item.status === 'failed' ? 'failed' : 'ok';
  return [
    { kind: 'call', callId, folder: text(item.cwd), ...call },
    { kind: 'result', callId, outcome, output: contentText(output) },
  ];
}

/** Undefined for an item that is no tool call. */
export function readFinishedCall(item: Fields): Entry[] | undefined {
  switch (item.type) {
    case 'CommandExecution': {
      if (item.source === 'user_shell') return [];
      const call = callOf(TOOLS, 'exec_command', { cmd: commandOf(item.command) });
      return finished(item, call, amount(item.exit_code) !== 0, item.aggregated_output);
    }
    case 'FileChange': {
      const [target = ''] = Object.keys(fields(item.changes));
      return finished(item, { tool: 'apply_patch', action: 'write', target, input: item.changes }, false, item.stderr);
    }
    case 'McpToolCall': {
      const call = callOf(TOOLS, `mcp__${text(item.server)}__${text(item.tool)}`, item.arguments);
      const { isError, content } = fields(item.result);
      return finished(item, call, isError === true || Boolean(item.error), content);
    }
    case 'SubAgentActivity':
      return item.kind === 'started' ? finished(item, callOf(TOOLS, 'spawn_agent', {}), false, '') : [];
    case 'CollabAgentToolCall':
      return finished(item, callOf(TOOLS, text(item.tool), {}), false, '');
    case 'WebSearch':
      return finished(item, callOf(TOOLS, 'web_search', { query: item.query }), false, '');
    default:
      return undefined;
  }
}

function outcomeOfOutput(output: string): Outcome {
  if (REFUSED.test(output)) return 'denied';
  if (COULD_NOT_RUN.test(output)) return 'failed';
  if (!output.startsWith('{')) return outcomeOfStatusLine(output, EXIT_LINE, 'top');
  return amount(fields(fields(unwrapJson(output)).metadata).exit_code) === 0 ? 'ok' : 'failed';
}

/** The older dialect's calls and outputs. Undefined for any other record. */
export function readOlderCall(payload: Fields): Entry[] | undefined {
  const callId = text(payload.call_id);
  switch (payload.type) {
    case 'function_call':
    case 'custom_tool_call': {
      const input = unwrapJson(payload.arguments) ?? payload.input;
      const tool = text(payload.namespace).replace(/(?<=[^_])$/, '__') + text(payload.name);
      const patched = tool === 'apply_patch' && /^\*\*\* \w+ File: (.+)$/m.exec(text(input))?.[1];
      const call: Call = patched ? { tool, action: 'write', target: patched, input } : callOf(TOOLS, tool, input);
      return [{ kind: 'call', callId, folder: text(fields(input).workdir), ...call }];
    }
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const output = contentText(payload.output);
      return [{ kind: 'result', callId, outcome: outcomeOfOutput(output), output }];
    }
    case 'mcp_tool_call_end': {
      // Only this record shows that the server refused; the output that follows then finds its call already settled.
      const { Ok: answer, Err: error } = fields(payload.result);
      const hasFailed = error !== undefined || fields(answer).isError === true;
      return hasFailed ? [{ kind: 'result', callId, outcome: 'failed', output: text(error) }] : [];
    }
    default:
      return undefined;
  }
}
