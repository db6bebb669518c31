// Checked against CodeBuddy Code, whose format it shares. Its tools are named as Claude Code's are.
import path from 'node:path';
import { CLAUDE_TOOLS } from '../claude/tools.js';
import type { Call } from '../events.js';
import {
  amount,
  callOf,
  contentText,
  type Fields,
  fields,
  listOfFields,
  outcomeOfStatusLine,
  splitTagged,
  tagged,
  text,
  timeOf,
  unwrapJson,
} from '../records.js';
import { BOOKKEEPING, type Entry, type TranscriptFormat } from '../transcript.js';
import { workbuddy } from './hosts.js';

const ROW_TYPE = /^(?:message|reasoning|function_call(?:_result|_output)?)$/;
const BOOKKEEPING_TYPE =
  /^(?:reasoning|file-history-snapshot|summary|topic|turn-metrics|session-meta|(?:ai|custom)-title)$/;
const NOT_TYPED_MARKS = ['skipRun', 'isMeta', 'isCompactInternal', 'isSummary', 'isSubAgent'];

function readUser(record: Fields): Entry[] {
  if (NOT_TYPED_MARKS.some((mark) => fields(record.providerData)[mark] === true)) return [];
  const written = contentText(record.content);
  const { inside, rest } = splitTagged(written, 'system-reminder');
  const typed = tagged(written, 'user_query') ?? rest;
  // A typed skill stays in the prompt as it was typed, like any other command.
  const [, skill] = /^\s*\/([^\s/]+)(?:\s|$)/.exec(typed) ?? [];
  const uses: Entry[] = skill ? [{ kind: 'use', skill, route: 'command' }] : [];
  return [{ kind: 'prompt', text: typed }, ...uses, { kind: 'context', text: inside.join('\n') }];
}

/** MCP tools are called through one tool that names them. */
function callIn({ name, arguments: given }: Fields): Call {
  const input = unwrapJson(given);
  const { toolName, params } = fields(input);
  return name === 'DeferExecuteTool'
    ? callOf(CLAUDE_TOOLS, text(toolName), params)
    : callOf(CLAUDE_TOOLS, text(name), input);
}

function entriesOf(record: Fields): Entry[] {
  const callId = text(record.callId ?? record.call_id ?? record.id);
  if (record.type === 'function_call') return [{ kind: 'call', callId, ...callIn(record) }];
  if (record.type !== 'message') {
    const output = contentText(record.output);
    const hasFailed = /^(?:incomplete|error|failed)$/.test(text(record.status));
    const outcome = hasFailed ? 'failed' : outcomeOfStatusLine(output, /^Exit Code: (-?\d+)$/m, 'end');
    return [{ kind: 'result', callId, outcome, output }];
  }
  if (record.role === 'assistant') return [{ kind: 'reply', text: contentText(record.content) }];
  return record.role === 'user' ? readUser(record) : [];
}

function tokensIn({ providerData }: Fields): Entry[] {
  const { usage } = fields(providerData);
  const { inputTokens, cacheReadInputTokens, inputTokensDetails, outputTokens } = fields(usage);
  if (!usage) return [];
  const cached = amount(cacheReadInputTokens ?? listOfFields(inputTokensDetails)[0]?.cached_tokens);
  return [{ kind: 'tokens', input: amount(inputTokens), cached, output: amount(outputTokens) }];
}

export const workbuddyTranscripts: TranscriptFormat<{ project: string }> = {
  host: 'workbuddy',
  locations: (context) => [path.join(workbuddy.home(context), 'projects')],
  recognises: (record) =>
    ROW_TYPE.test(text(record.type)) && ['id', 'sessionId', 'cwd', 'callId'].some((key) => key in record),
  decode(record, memory, file) {
    if (BOOKKEEPING_TYPE.test(text(record.type))) return BOOKKEEPING;
    if (!ROW_TYPE.test(text(record.type))) return undefined;
    const entries = [...entriesOf(record), ...tokensIn(record)];
    const conversation = path.basename(file, '.jsonl');
    if (!memory.project) {
      memory.project = text(record.cwd);
      entries.unshift({ kind: 'conversation', id: conversation, project: memory.project });
    }
    const at = timeOf(record.timestamp);
    return { id: `${text(record.id) || conversation} ${at}`, at, cwd: text(record.cwd), entries };
  },
};
