import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const S = '~/.claude/skills';
const move = (user, from, to) => fs.renameSync(user.path(from), user.path(to));
const skillAt = (user, folder, ...args) =>
  user.json('list', ...args).skills.find(({ path }) => path === user.path(`${folder}/SKILL.md`));
const marksAt = (user, folder) => {
  const { enabled = true, pinned = false } = skillAt(user, folder);
  return { enabled, pinned };
};
const [MARKED, PLAIN] = [
  { enabled: false, pinned: true },
  { enabled: true, pinned: false },
];

function expectOwnIds(user, number) {
  expect(new Set(user.json('list').skills.map(({ id }) => id)).size).toBe(number);
}

/** A user whose disabled and pinned `inv` has moved to `bills`, and is not yet rebound. */
function afterMove() {
  const user = newUser();
  user.skill(`${S}/inv`, 'Checks supplier invoices for missing VAT numbers.');
  const [{ id }] = user.json('edit', 'inv', '--disable', '--pin').skills;
  move(user, `${S}/inv`, `${S}/bills`);
  return { user, id };
}

test('a skill in the place that a rebound one has left has its own id and marks', () => {
  const { user, id } = afterMove();
  user.run('edit', id, '--path', `${S}/bills`);
  user.skill(`${S}/inv`, 'Counts the stock in a warehouse.');
  expectOwnIds(user, 2);
  expect(marksAt(user, `${S}/inv`)).toEqual(PLAIN);
  expect(user.json('route', 'count the stock in the warehouse').matches).toHaveLength(1);
  user.run('edit', `${S}/inv`, '--enable', '--tag', 'stock');
  expect(skillAt(user, `${S}/bills`)).toMatchObject({ id, ...MARKED, tags: [] });
  expect(skillAt(user, `${S}/bills`, '--root', user.path(S)).id).toBe(id);

  const second = skillAt(user, `${S}/inv`).id;
  move(user, `${S}/inv`, `${S}/stock`);
  user.run('edit', second, '--path', `${S}/stock`);
  user.skill(`${S}/inv`, 'Writes invitations.');
  expectOwnIds(user, 3);
  expect(skillAt(user, `${S}/stock`)).toMatchObject({ id: second, tags: ['stock'] });
});

test('an install, its undo and a reinstall in that place leave the rebound skill alone', () => {
  const { user, id } = afterMove();
  user.run('edit', id, '--path', `${S}/bills`);
  user.skill('inv', 'Counts the stock in a warehouse.');
  for (const args of [['install', './inv'], ['undo'], ['install', './inv']]) {
    expect(user.json(...args, '--yes').exit).toBe(0);
    expect(skillAt(user, `${S}/bills`)).toMatchObject({ id, ...MARKED });
  }
  expect(marksAt(user, `${S}/inv`)).toEqual(PLAIN);
});

test('a skill keeps its marks when a fix brings it to that place, and when the rebound one is forgotten', () => {
  const { user, id } = afterMove();
  user.run('edit', id, '--path', `${S}/bills`);
  user.skill(`${S}/Inv_`);
  user.run('edit', 'Inv_', '--tag', 'stock');
  const fix = () => user.run('lint', user.path(`${S}/Inv_`), '--fix', '--yes');
  fix();
  expect(skillAt(user, `${S}/inv`)).toMatchObject({ tags: ['stock'] });
  user.run('undo', '--yes');
  expect(skillAt(user, `${S}/Inv_`)).toMatchObject({ tags: ['stock'] });
  fix();
  user.remove(`${S}/bills`);
  expect(user.json('remove', id).exit).toBe(0);
  expect([skillAt(user, `${S}/inv`).tags, marksAt(user, `${S}/inv`)]).toEqual([['stock'], PLAIN]);
});

test('the skills in the folder that a rebound source has left have their own ids and marks', () => {
  const user = newUser();
  user.skill('~/team/rota');
  user.run('add', '~/team');
  const [{ id }] = user.json('edit', 'rota', '--disable', '--pin').skills;
  move(user, '~/team', '~/moved');
  user.run('edit', '--source', 'team', '--path', '~/moved');
  user.skill('~/team/rota', 'Rotates crops.');
  user.run('add', '~/team', '--label', 'farm');
  expectOwnIds(user, 2);
  const second = skillAt(user, '~/team/rota').id;
  expect(marksAt(user, '~/team/rota')).toEqual(PLAIN);

  move(user, '~/team', '~/farm');
  user.run('edit', '--source', 'farm', '--path', '~/farm');
  expect(skillAt(user, '~/farm/rota').id).toBe(second);
  user.run('remove', '--source', 'farm');
  expect(skillAt(user, '~/moved/rota')).toMatchObject({ id, ...MARKED });
});

test('with --path, a name means the registration that has lost its folder', () => {
  const { user, id } = afterMove();
  expect(user.json('edit', 'bills', '--path', `${S}/bills`).error.code).toBe('not_moved');
  for (const _ of ['once', 'again'])
    expect(user.json('edit', 'inv', '--path', `${S}/bills`).skills).toEqual([{ id, name: 'inv' }]);
  expect(skillAt(user, `${S}/bills`)).toMatchObject({ id, ...MARKED });
  expect(user.run('status').stdout).not.toContain('no longer');

  move(user, `${S}/bills`, `${S}/inv`);
  user.run('edit', 'inv', '--path', `${S}/inv`);
  expect(skillAt(user, `${S}/inv`)).toMatchObject({ id, ...MARKED });
});

test('with --path, a name is refused if another skill of that name could be the one that moved', () => {
  const { user, id } = afterMove();
  user.skill('~/team/inv');
  user.run('add', '~/team');
  const error = () => user.json('edit', 'inv', '--path', `${S}/bills`).error;
  const ambiguous = { code: 'ambiguous_skill', hint: expect.stringContaining(id) };
  expect(error()).toMatchObject(ambiguous);
  user.remove('~/team/inv');
  expect(error()).toMatchObject(ambiguous);
});
