import path from 'node:path';
import { stringify } from 'smol-toml';
import { readData } from '../../files/data.js';
import type { Happening, Outcome } from '../events.js';
import { amount, contentText, type Fields, fields, listOfFields, text } from '../records.js';
import { callEvent, type HostRunner, pick, shareLogin, writeSettings } from '../runner.js';
import { codex } from './host.js';

const KEPT = [
  ...['model', 'model_provider', 'model_providers', 'model_reasoning_effort', 'model_context_window'],
  ...['openai_base_url', 'chatgpt_base_url', 'forced_login_method', 'analytics', 'feedback', 'features', 'windows'],
];
/** What a command prints when the sandbox stops it, or cannot start. */
const SANDBOX_REFUSAL = /^bwrap: |Read-only file system|Operation not permitted|Sandbox\(Denied|sandbox denied/im;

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
      sandbox_workspace_write: { network_access: hasWeb },
    };
    writeSettings(path.join(codexHome, 'config.toml'), stringify(settings));
    shareLogin(context, ownHome, codexHome, ['auth.json', '.env']);
    const args = [
      ...['exec', '--json', '--skip-git-repo-check', '--ephemeral'],
      ...['--sandbox', purpose === 'answer' ? 'read-only' : 'workspace-write'],
      ...(model ? ['--model', model] : []),
      '-',
    ];
    // Moving CODEX_HOME alone would leave ~/.agents/skills in sight.
    return { args, env: { HOME: home, USERPROFILE: home, CODEX_HOME: codexHome } };
  },
  read(records) {
    const failed = records.find(({ type }) => type === 'turn.failed');
    return {
      events: records.flatMap(eventsOfRecord),
      finished: records.some(({ type }) => type === 'turn.completed'),
      failure: failed && { code: 'api_error', message: text(fields(failed.error).message) },
    };
  },
};
