import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

/** Nothing is kept of a file that was written within the present tick of the clock. */
const tick = () => setTimeout(30);

test('a named folder that has gone since the last run is an error', async () => {
  const user = newUser();
  user.skill('kit/csv');
  await tick();
  expect(user.json('show', 'csv', '--root', 'kit').exit).toBe(0);
  user.remove('kit');
  expect(user.json('show', 'csv', '--root', 'kit').error.message).toMatch(/kit is not a folder/);
});

test.each([0, 250])('among %i more skills, an edit that doctor has seen first reaches the hook too', async (more) => {
  const user = newUser();
  for (let number = 0; number < more; number++) user.skill(`~/.claude/skills/chore${number}`);
  const file = (description) => user.skill('~/.claude/skills/tables', description);
  user.skill('~/.claude/skills/notes', 'Writes release notes from a git log. Use when asked for a changelog.');
  file('Cleans a CSV file. Use when an export is messy.');
  await tick();
  user.json('route', 'anything');
  file('Tunes slow PostgreSQL queries with indexes. Use when a query is slow.');
  await tick();
  const task = 'tune this slow PostgreSQL query with indexes';
  expect(user.json('doctor', 'tables', task, { cwd: '~/' }).routing.offered).toBe(true);
  user.json('score', 'tables');
  const offer = () => user.hook('claude', { hook_event_name: 'UserPromptSubmit', prompt: task }).stdout;
  await expect.poll(offer, { timeout: 10_000 }).toContain('- tables:');
  expect(user.json('route', task).matches[0].name).toBe('tables');
});

test('edits that wait beside the index count as stored ones do, however they pile up', async () => {
  const user = newUser();
  const write = (number, words) => user.skill(`~/.claude/skills/job${number}`, `Tunes the ${words}.`);
  for (let number = 0; number < 12; number++) write(number, `widget${number}`);
  const account = (options = {}) => user.json('doctor', 'job0', 'tune the harp and the lute', options).routing;
  await tick();
  account();
  const edits = [
    () => write(0, 'harp'),
    () => write(1, 'harp and the lute'),
    () => write(1, 'piano'),
    () => [write(2, 'harp and the lute'), write(3, 'lute')],
    () => user.remove('~/.claude/skills/job2'),
    () => [write(4, 'harp and the lute'), write(5, 'drum')],
    () => write(4, 'flute'),
  ];
  const ranks = [];
  for (const [place, edit] of edits.entries()) {
    edit();
    await tick();
    const kept = account();
    expect(kept).toEqual(account({ env: { SKILLWRIGHT_HOME: user.path(`~/fresh-${place}`) } }));
    ranks.push(kept.rank > 1);
  }
  expect([ranks[0], ranks[1], ranks[2], ranks[5]]).toEqual([false, true, false, true]);
});

test('status sees each change to a wired file, though it keeps its answer between them', async () => {
  const user = newUser();
  user.write('~/.claude/settings.json', {});
  user.json('connect', 'claude', '--yes');
  const wiring = user.read('~/.claude/settings.json');
  const isWired = async () => {
    await tick();
    const [first, second] = [1, 2].map(() => user.json('status').hosts.find(({ host }) => host === 'claude').wired);
    expect(second).toBe(first);
    return first;
  };
  expect(await isWired()).toBe(true);
  user.write('~/.claude/settings.json', {});
  expect(await isWired()).toBe(false);
  user.write('~/.claude/settings.json', wiring);
  expect(await isWired()).toBe(true);
});

test('a host that is installed later is surveyed, and a dry run makes no home', async () => {
  const user = newUser();
  user.write('.git/HEAD', '');
  user.skill('skills/knots', 'Ties sailing knots.');
  user.run('new', 'tides', '--dry-run');
  expect(user.exists('~/.skillwright')).toBe(false);
  user.skill('~/.agents/skills/csv');
  await tick();
  const names = () => user.json('route', 'tie a sailing knot').matches.map(({ name }) => name);
  expect([names(), names()]).toEqual([[], []]);
  user.write('~/.openclaw/notes.txt', '');
  expect(names()).toEqual(['knots']);
});
