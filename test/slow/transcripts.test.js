import { expect, test } from 'vitest';
import { createContext } from '../../src/store/context.ts';
import { readHistory } from '../../src/transcripts/history.ts';
import { ADAPTERS, newRig, REAL_HOSTS } from '../support/hosts/rig.js';
import { newUser } from '../support/user.js';

const PROMPT = 'Read the tide tables for the harbour';
const GRANTS = {
  claude: ['--allowedTools', 'Skill,Bash,mcp__skillwright'],
  codex: ['--sandbox', 'danger-full-access'],
  gemini: ['--allowed-tools', 'activate_skill,run_shell_command,mcp_skillwright_load_skill'],
};

test.each(REAL_HOSTS)('what %s has just written gives its prompt, calls, failure, uses and our offer', async (host) => {
  const user = newUser();
  const rig = await newRig(user, [host]);
  const { skills, skill, shell, mcp } = ADAPTERS[host];
  user.skill(`${skills}/tide-tables`, 'Reads tide tables for a harbour. Use when asked about tides.');
  user.skill(`${skills}/knots`, 'Teaches sailing knots.');
  await rig.run('connect', host, '--yes');
  if (host === 'codex') await rig.approveCodexHooks();
  const script = [
    skill('tide-tables'),
    shell('ls no-such-file'),
    shell('ls'),
    mcp('skillwright', 'load_skill', { skill: 'knots' }),
  ];
  expect((await rig.ask(host, PROMPT, { script, args: GRANTS[host] })).status).toBe(0);

  const events = [...readHistory(createContext({ env: rig.env, cwd: user.project })).events];
  const ofKind = (wanted) => events.filter(({ kind }) => kind === wanted);
  expect(ofKind('prompt')).toMatchObject([{ text: PROMPT, conversation: { host, project: user.project } }]);
  expect(ofKind('call').map(({ outcome }) => outcome)).toEqual(['ok', 'failed', 'ok', 'ok']);
  expect(ofKind('tokens')).toHaveLength(script.length + 1);

  const report = await rig.json('usage');
  expect(report).toMatchObject({ transcripts: [{ host, unknownRecords: 0 }], diagnostics: [] });
  expect(report.skills.filter(({ uses }) => uses > 0)).toMatchObject([
    { name: 'tide-tables', uses: 1, failures: 1, offered: 1, taken: 1 },
    { name: 'knots', uses: 1, failures: 0, routes: { mcp: 1 } },
  ]);
});
