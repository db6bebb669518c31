import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { namesIn } from '../../files/folders.js';
import { readData } from '../../files/parse.js';
import { readText } from '../../files/read.js';
import { attempt } from '../../store/attempt.js';
import type { Diagnostic } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import type { Happening, Outcome } from '../events.js';
import { amount, contentText, type Fields, fields, listOfFields, text, unwrapJson } from '../records.js';
import { callEvent, type HostRunner, pick, type RunFailure, recordsIn, shareLogin, writeSettings } from '../runner.js';
import { codex } from './host.js';

const KEPT = [
  ...['model', 'model_provider', 'model_providers', 'model_reasoning_effort', 'model_context_window'],
  ...['openai_base_url', 'chatgpt_base_url', 'forced_login_method', 'analytics', 'feedback', 'features', 'windows'],
];
/** What a command prints when the sandbox stops it, or cannot start. */
const SANDBOX_REFUSAL = /\bbwrap: |Read-only file system|Operation not permitted|Sandbox\(Denied|sandbox denied/i;
const FAILED_COMMAND = /"exit_code":-?[1-9]|^Process exited with code -?[1-9]/m;
const REJECTION =
  /^(?:Script error:\s*)?.{0,200}?(?:approval request failed|patch rejected|rejected by user|Rejected\()/;
const MAX_SESSION_BYTES = 2 ** 28;

function outcomeOf({ status }: Fields, output = ''): Outcome {
  if (status === 'completed') return 'ok';
  return status === 'declined' || SANDBOX_REFUSAL.test(output) ? 'denied' : 'failed';
}

function eventsOfItem(item: Fields): Happening[] {
  const tool = text(item.type);
  if (tool === 'agent_message') return [{ kind: 'reply', text: text(item.text) }];
  if (tool === 'command_execution') {
    const [command, output] = [text(item.command), text(item.aggregated_output)];
    const call = { tool, action: 'shell', target: command, input: { command } } as const;
    return [callEvent(call, { outcome: outcomeOf(item, output), output })];
  }
  if (tool === 'file_change') {
    return listOfFields(item.changes).map((change) =>
      callEvent({ tool, action: 'write', target: text(change.path), input: change }, { outcome: outcomeOf(item) }),
    );
  }
  if (tool !== 'mcp_tool_call' && tool !== 'web_search') return [];
  const call = {
    tool: text(item.tool) || tool,
    action: 'other',
    target: '',
    input: item.arguments ?? item.query,
  } as const;
  return [callEvent(call, { outcome: item.error ? 'failed' : 'ok', output: contentText(fields(item.result).content) })];
}

function eventsOfRecord({ type, item, usage }: Fields): Happening[] {
  if (type === 'item.completed') return eventsOfItem(fields(item));
  if (type !== 'turn.completed') return [];
  const { input_tokens, cached_input_tokens, output_tokens } = fields(usage);
  return [
    { kind: 'tokens', input: amount(input_tokens), cached: amount(cached_input_tokens), output: amount(output_tokens) },
  ];
}

/** A call that the sandbox stops at once is missing from what Codex prints, and shows only in its session's file. */
function unprintedDenial(home: string): RunFailure | undefined {
  const sessions = path.join(home, '.codex', 'sessions');
  const unread: Diagnostic[] = [];
  const read = (file: string) => attempt(unread, file, () => recordsIn(readText(file, MAX_SESSION_BYTES))) ?? [];
  const refusal = namesIn(sessions, { recursive: true })
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => read(path.join(sessions, name)))
    .map(({ payload }) => fields(payload))
    .flatMap(({ type, output }) => (text(type).endsWith('_call_output') ? [output].flat().map(contentText) : []))
    .find((output) => REJECTION.test(output) || (FAILED_COMMAND.test(output) && SANDBOX_REFUSAL.test(output)));
  // A record that cannot be read may hide a denial, so it fails this run, and no other.
  if (refusal === undefined) return unread.map(({ code, message }) => ({ code, message }))[0];
  const said = text(fields(unwrapJson(refusal)).output) || refusal;
  return { code: 'tool_denied', message: `The sandbox of Codex denied a tool: ${shorten(said, 200)}` };
}

export const codexRunner: HostRunner = {
  program: 'codex',
  skillsFolder: '.agents/skills',
  projectSettings: ['.codex', '.agents'],
  invocation: '$',
  prepare(context, { home, purpose, model, grant }) {
    const ownHome = codex.home(context);
    const codexHome = path.join(home, '.codex');
    const own = pick(readData(path.join(ownHome, 'config.toml'), 'toml'), KEPT);
    const hasWeb = grant.includes('web');
    const settings = {
      ...own,
      features: { ...fields(own.features), apps: false, plugins: false },
      skills: { bundled: { enabled: false } },
      check_for_update_on_startup: false,
      web_search: hasWeb ? 'live' : 'disabled',
      // The shared temporary folder holds the other runs, so this one gets its own.
      sandbox_workspace_write: { network_access: hasWeb, exclude_slash_tmp: true },
    };
    writeSettings(path.join(codexHome, 'config.toml'), stringify(settings));
    shareLogin(context, ownHome, codexHome, ['auth.json', '.env']);
    const args = [
      ...['exec', '--json', '--skip-git-repo-check'],
      ...['--sandbox', purpose === 'answer' ? 'read-only' : 'workspace-write'],
      ...(model ? ['--model', model] : []),
      '-',
    ];
    const temporary = fs.mkdtempSync(path.join(home, 'tmp-'));
    // Moving CODEX_HOME alone would leave ~/.agents/skills in sight.
    return { args, env: { HOME: home, USERPROFILE: home, CODEX_HOME: codexHome, TMPDIR: temporary } };
  },
  read(records, home) {
    const failed = records.find(({ type }) => type === 'turn.failed');
    return {
      events: records.flatMap(eventsOfRecord),
      finished: records.some(({ type }) => type === 'turn.completed'),
      failure: failed ? { code: 'api_error', message: text(fields(failed.error).message) } : unprintedDenial(home),
    };
  },
};
