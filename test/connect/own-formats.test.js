import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { TIDES, userWithSkills } from '../gate/kit.js';
import { snapshot } from '../support/snapshot.js';

const onUnix = test.skipIf(process.platform === 'win32');
const problemsOf = (user, id) =>
  user
    .json('status')
    .hosts.find(({ host }) => host === id)
    .problems.map(({ code }) => code);

function answerOf(user, [program, ...args], payload) {
  const { status, stdout } = spawnSync(program, args, {
    env: user.env,
    input: JSON.stringify(payload),
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  return JSON.parse(stdout || '{}');
}

onUnix.each(['hooks: {}\n', 'hooks:\n  pre_llm_call:\n    - command: mine # keep\n'])(
  'Hermes gets offers through its own hook, and the consent is left to the user: %j',
  (before) => {
    const user = userWithSkills('');
    user.skill('~/.hermes/skills/sea/knots', 'Ties sailing knots.');
    const config = user.write('~/.hermes/config.yaml', before);
    user.run('connect', 'hermes', '--yes');
    const { hooks, ...others } = parse(user.read(config));
    const { command } = hooks.pre_llm_call.at(-1);
    expect(Object.keys(others)).toEqual(['mcp_servers']);
    expect(problemsOf(user, 'hermes')).toEqual(['hook_unapproved']);
    const approvals = Object.keys(hooks).map((event) => ({ event, command }));
    user.write('~/.hermes/shell-hooks-allowlist.json', { approvals });
    expect(problemsOf(user, 'hermes')).toEqual([]);

    const sent = { hook_event_name: 'pre_llm_call', tool_name: null, session_id: 's', cwd: user.project };
    const say = (user_message) => answerOf(user, command.split(' '), { ...sent, extra: { user_message } });
    expect(say('Tie some sailing knots')).toEqual({ context: expect.stringMatching(/skill_view tool, name "knots"/) });
    expect(say([{ type: 'text', text: TIDES }]).context).toMatch(/tide-tables.*load_skill/);
    user.run('disconnect', '--yes');
    expect(user.read(config)).toBe(before);
  },
);

onUnix("Cline gets offers through a script of ours, which never takes the place of the user's", () => {
  const user = userWithSkills('');
  const [start, prompt] = ['TaskStart', 'UserPromptSubmit'].map((name) => user.path(`~/Documents/Cline/Hooks/${name}`));
  user.write(start, 'mine');
  const before = snapshot(user.base);
  user.run('connect', 'cline', '--yes');
  expect([user.read(start), user.exists('~/Documents/Cline/Rules/skillwright.md')]).toEqual(['mine', true]);
  const sent = { hookName: 'UserPromptSubmit', taskId: '1', workspaceRoots: [user.project] };
  expect(answerOf(user, [prompt], { ...sent, userPromptSubmit: { prompt: TIDES } })).toEqual({
    cancel: false,
    contextModification: expect.stringContaining('tide-tables'),
  });
  fs.chmodSync(prompt, 0o600);
  expect(problemsOf(user, 'cline')).toEqual(['hooks_off']);
  user.run('disconnect', '--yes');
  expect(snapshot(user.base)).toEqual(before);

  user.write(prompt, 'mine');
  expect(user.json('connect', 'cline', '--yes').connections[0].lacks).toEqual(['hook']);
  expect(user.read(prompt)).toBe('mine');
});

onUnix("Copilot's command line gets offers at the top of the hook's output, and its loads are seen", () => {
  const user = userWithSkills('');
  for (const name of ['knots', 'bends']) user.skill(`~/.copilot/skills/sea/${name}`, `Ties sailing ${name}.`);
  user.write('~/.copilot/settings.json', { disabledSkills: ['bends'] });
  user.run('connect', 'copilot', '--yes');
  const { hooks } = JSON.parse(user.read('~/.copilot/settings.json'));
  const send = (event, sent) =>
    answerOf(user, ['sh', '-c', hooks[event][0].bash], { hook_event_name: event, session_id: 's', ...sent });
  const ask = () => send('UserPromptSubmit', { prompt: 'Tie some sailing knots and bends' });
  const offer = ask();
  expect(offer).toEqual({ additionalContext: expect.stringContaining('skill tool, skill "knots"') });
  expect(offer.additionalContext).not.toContain('bends');
  send('PostToolUse', { tool_name: 'skill', tool_input: { skill: 'knots' }, tool_result: { result_type: 'success' } });
  expect(ask()).toEqual({});
});
