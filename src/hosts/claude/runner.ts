import path from 'node:path';
import { stringsAt } from '../../files/data.js';
import { readData } from '../../files/parse.js';
import type { Grant } from '../../settings/evals.js';
import { amount, type Fields, fields, listOfFields, text } from '../records.js';
import { eventsOf, type HostRunner, type Launch, pick, type RunFailure, TURN_LIMIT, writeSettings } from '../runner.js';
import type { Entry } from '../transcript.js';
import { claude } from './host.js';
import { claudeTranscripts } from './transcript.js';

const KEPT = ['env', 'model', 'apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'forceLoginMethod', 'sandbox'];
const TOOLS: Record<Grant, string[]> = { shell: ['Bash', 'PowerShell'], web: ['WebFetch', 'WebSearch'] };
const OFFERED = { answer: ['--tools', ''], trigger: ['--tools', 'Skill,Read,Glob,Grep'], task: [] };

function permissions({ grant, skill }: Launch, deny: string[]) {
  const allow = grant.flatMap((granted) => TOOLS[granted]);
  const others = Object.values(TOOLS).flatMap((tools) => tools.filter((tool) => !allow.includes(tool)));
  // A skill can pre-approve tools for itself. A rule to ask outranks that, and nobody is there to say yes.
  return { allow: ['Skill', ...allow], ask: skill?.text.includes('allowed-tools') ? others : [], deny };
}

function failureOf(result: Fields): RunFailure | undefined {
  if (result.subtype === 'error_max_turns') return TURN_LIMIT;
  if (result.subtype === 'error_max_budget_usd') return { code: 'stopped', message: 'The budget ran out.' };
  // After an API error the subtype is still "success".
  const isError = result.is_error === true || result.subtype !== 'success';
  return isError ? { code: 'api_error', message: text(result.result) || text(result.subtype) } : undefined;
}

export const claudeRunner: HostRunner = {
  program: 'claude',
  skillsFolder: '.claude/skills',
  projectSettings: ['.claude'],
  invocation: '/',
  prepare(context, launch) {
    const own = readData(path.join(claude.home(context), 'settings.json'), 'json');
    const settings = {
      ...pick(own, KEPT),
      permissions: permissions(
        launch,
        stringsAt(own, 'permissions', 'deny').filter((rule) => !rule.startsWith('Skill')),
      ),
      disableBundledSkills: true,
      skillOverrides: { 'plugin-authoring': 'off' },
      disableAllHooks: true,
      autoMemoryEnabled: false,
    };
    const args = [
      ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
      ...['--setting-sources', 'project', '--strict-mcp-config', '--permission-mode', 'acceptEdits'],
      ...['--settings', writeSettings(path.join(launch.home, 'settings.json'), JSON.stringify(settings))],
      ...['--max-turns', String(launch.maxTurns)],
      ...(launch.maxCost === undefined ? [] : ['--max-budget-usd', String(launch.maxCost)]),
      ...(launch.model ? ['--model', launch.model] : []),
      ...OFFERED[launch.purpose],
    ];
    // The variable tells Claude Code that it runs inside itself, as it does when an agent starts an eval.
    return { args, env: { CLAUDECODE: undefined } };
  },
  read(records) {
    // A subagent that finishes late brings a second result.
    const results = records.filter(({ type }) => type === 'result');
    const denied = new Set(
      results.flatMap((result) => listOfFields(result.permission_denials)).map((denial) => denial.tool_use_id),
    );
    const entries = records
      .flatMap((record) => claudeTranscripts.decode(record, {}, '')?.entries ?? [])
      .map(
        (entry): Entry =>
          entry.kind === 'result' && denied.has(entry.callId) ? { ...entry, outcome: 'denied' } : entry,
      );
    const last = results.at(-1);
    const total = (key: string): number =>
      Object.values(fields(last?.modelUsage)).reduce<number>((sum, usage) => sum + amount(fields(usage)[key]), 0);
    const cached = total('cacheReadInputTokens');
    const input = total('inputTokens') + total('cacheCreationInputTokens') + cached;
    const denial = denied.size > 0 ? { code: 'tool_denied', message: 'A tool was denied.' } : undefined;
    return {
      events: [...eventsOf(entries), { kind: 'tokens', input, cached, output: total('outputTokens') }],
      cost: last && amount(last.total_cost_usd),
      finished: last !== undefined,
      failure: results.map(failureOf).find(Boolean) ?? denial,
    };
  },
};
