import path from 'node:path';
import { readData } from '../../files/parse.js';
import type { Grant } from '../../settings/evals.js';
import type { Happening } from '../events.js';
import { amount, type Fields, fields, text } from '../records.js';
import { eventsOf, type HostRunner, pick, shareLogin, TURN_LIMIT, writeSettings } from '../runner.js';
import { gemini } from './host.js';
import { geminiTranscripts } from './transcript.js';

const KEPT = ['security', 'selectedAuthType', 'privacy', 'telemetry', 'modelConfigs'];
const LOGIN = ['oauth_creds.json', 'gemini-credentials.json', 'google_accounts.json', '.env'];
const TOOLS: Record<Grant, string[]> = { shell: ['run_shell_command'], web: ['web_fetch', 'google_web_search'] };
/** Headless, a tool that would need approval is not offered, so a call to it finds no such tool. */
const REFUSAL = /^(?:policy_violation|tool_not_registered|path_not_in_workspace)$/;

/** A call and its result, put in the shape that a transcript gives them. */
function callEvents(use: Fields, result: Fields | undefined): Happening[] {
  const error = fields(result?.error);
  const response = { output: result?.output, error: error.message };
  const status = REFUSAL.test(text(error.type)) ? 'cancelled' : (result?.status ?? 'error');
  const call = {
    id: use.tool_id,
    name: use.tool_name,
    args: use.parameters,
    status,
    result: [{ functionResponse: { response } }],
  };
  return eventsOf(geminiTranscripts.decode({ type: 'gemini', toolCalls: [call] }, {}, '')?.entries ?? []);
}

export const geminiRunner: HostRunner = {
  program: 'gemini',
  skillsFolder: '.gemini/skills',
  projectSettings: ['.gemini', '.agents', '.env'],
  turnLimitStatus: 53,
  prepare(context, { home, skill, model, grant, maxTurns }) {
    const ownHome = gemini.home(context);
    const own = readData(path.join(ownHome, 'settings.json'), 'json');
    const settings = {
      ...pick(own, KEPT),
      model: { ...fields(own?.model), maxSessionTurns: maxTurns },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      skills: { disabled: gemini.builtInSkills?.filter((name) => name !== skill?.name) ?? [] },
      tools: {
        sandbox: fields(own?.tools).sandbox,
        allowed: ['activate_skill', ...grant.flatMap((granted) => TOOLS[granted])],
        exclude: grant.includes('web') ? [] : TOOLS.web,
      },
    };
    writeSettings(path.join(home, '.gemini', 'settings.json'), JSON.stringify(settings));
    shareLogin(context, ownHome, path.join(home, '.gemini'), LOGIN);
    shareLogin(context, path.dirname(ownHome), home, ['.env']);
    const args = [
      '--output-format',
      'stream-json',
      '--approval-mode',
      'auto_edit',
      ...(model ? ['--model', model] : []),
    ];
    // Untrusted, the run's own folder would not give its skill.
    return { args, env: { GEMINI_CLI_HOME: home, GEMINI_CLI_TRUST_WORKSPACE: 'true' } };
  },
  read(records) {
    const events: Happening[] = [];
    for (const record of records) {
      const last = events.at(-1);
      if (record.type === 'tool_use') {
        const result = records.find(({ type, tool_id }) => type === 'tool_result' && tool_id === record.tool_id);
        events.push(...callEvents(record, result));
      } else if (record.type === 'message' && record.role === 'assistant') {
        if (last?.kind === 'reply') last.text += text(record.content);
        else events.push({ kind: 'reply', text: text(record.content) });
      }
    }
    const result = records.findLast(({ type }) => type === 'result');
    const { input_tokens, cached, output_tokens } = fields(result?.stats);
    events.push({ kind: 'tokens', input: amount(input_tokens), cached: amount(cached), output: amount(output_tokens) });
    const fault = records.find(({ type, severity }) => type === 'error' && severity === 'error');
    const error = fault ?? (result?.status === 'error' ? fields(result.error) : undefined);
    const failure = /TurnLimit/.test(text(error?.type))
      ? TURN_LIMIT
      : error && { code: 'api_error', message: text(error.message) };
    return { events, finished: result !== undefined, failure };
  },
};
