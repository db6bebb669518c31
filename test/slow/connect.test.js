import { describe, expect, test } from 'vitest';
import { ADAPTERS, newRig, REAL_HOSTS } from '../support/hosts/rig.js';
import { newUser } from '../support/user.js';

const PROMPT = 'Read the tide tables for the harbour';
const BODY = 'High water comes twice a day.';

async function sceneFor(host, env) {
  const user = newUser(env);
  const rig = await newRig(user, [host]);
  user.skill(`${ADAPTERS[host].skills}/tide-tables`, 'Reads tide tables for a harbour. Use when asked about tides.', {
    body: BODY,
  });
  let approvals = '';
  const connect = async (...flags) => {
    expect((await rig.json('connect', host, ...flags, '--yes')).exit).toBe(0);
    if (host !== 'codex') return;
    approvals = await rig.approveCodexHooks();
    await rig.run('connect', host, ...flags, '--yes');
  };
  const settings = () => user.read(ADAPTERS[host].settings).replace(approvals, '');
  return { user, rig, connect, settings };
}

const load = (host) => ADAPTERS[host].mcp('skillwright', 'load_skill', { skill: 'tide-tables' });

describe.each(REAL_HOSTS)('%s', (host) => {
  test('after connect the offer and a loaded body reach the model, and disconnect restores the config', async () => {
    const { rig, connect, settings } = await sceneFor(host, { SKILLWRIGHT_HOME: "~/it's our home" });
    const before = settings();
    await connect();
    const { status, requests } = await rig.ask(host, PROMPT, { script: [load(host)] });
    expect(status).toBe(0);
    expect(requests[0].text).toMatch(/Skillwright suggests.*\n- tide-tables/);
    expect(requests[0].text).not.toContain(BODY);
    expect(requests[1].text).toContain(BODY);
    expect((await rig.json('status')).hosts[0]).toMatchObject({ host, lastFired: expect.any(String), problems: [] });

    await rig.run('disconnect', '--yes');
    expect(settings()).toBe(before);
    expect((await rig.ask(host, PROMPT)).requests[0].text).not.toMatch(/Skillwright suggests|load_skill/);
  });

  test('with --slim, 1,000 skills add at most 5,000 characters to a request, and a hidden one still loads', async () => {
    const { user, rig, connect } = await sceneFor(host);
    const bare = (await rig.ask(host, PROMPT)).requests[0].text.length;
    for (let number = 1; number < 1000; number++)
      user.skill(`${ADAPTERS[host].skills}/ledger-${number}`, `Balances ledger ${number}. `.repeat(14));
    await connect('--slim');
    const { requests } = await rig.ask(host, PROMPT, { script: [load(host)] });
    expect(requests[0].text).not.toMatch(/ledger-\d/);
    expect(requests[0].text).toMatch(/- tide-tables.*load_skill/);
    expect(requests[0].text.length - bare).toBeLessThan(5000);
    expect(requests[1].text).toContain(BODY);
  });

  test('with our home deleted, a prompt still goes through', async () => {
    const { user, rig, connect } = await sceneFor(host);
    await connect();
    user.remove('~/.skillwright');
    const { status, requests } = await rig.ask(host, PROMPT);
    expect([status, requests.length]).toEqual([0, 1]);
  });
});

test.each(['claude', 'gemini', 'opencode'])('%s takes its wiring from a project', async (host) => {
  const { rig, connect } = await sceneFor(host);
  await connect('--project', '--slim', '--rules');
  const { requests } = await rig.ask(host, PROMPT, { script: [load(host)] });
  expect(requests[0].text).toContain('Skillwright suggests');
  expect(requests[0].text).toContain('look for a skill that fits');
  expect(requests[1].text).toContain(BODY);
});
