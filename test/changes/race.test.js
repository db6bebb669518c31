import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyChange } from '../../src/changes/apply.ts';
import { editConfig } from '../../src/changes/steps.ts';
import { createContext } from '../../src/store/context.ts';
import { newUser } from '../support/user.js';

const THEIRS = '{ "a": 1, "theirs": 2 }';

test.each([
  ['while ours is being written', 'chmodSync', 'before'],
  ['between our last look and our rename', 'renameSync', 'before'],
  ['over ours, from a stale copy', 'renameSync', 'after'],
])("a host's write %s loses neither entry", async (_, call, when) => {
  const user = newUser();
  const file = user.write('c.json', '{ "a": 1 }');
  const real = fs[call];
  let isDue = true;
  vi.spyOn(fs, call).mockImplementation((first, ...rest) => {
    const strikes = isDue && first.startsWith(user.project);
    isDue &&= !strikes;
    if (strikes && when === 'before') fs.writeFileSync(file, THEIRS);
    real(first, ...rest);
    if (strikes && when === 'after') fs.writeFileSync(file, THEIRS);
  });
  onTestFinished(() => vi.restoreAllMocks());
  const steps = [editConfig(file, 'json', [{ at: ['ours'], after: 3 }])];
  await applyChange(createContext({ env: user.env }), { title: 'Race', steps });
  expect(JSON.parse(user.read(file))).toEqual({ a: 1, theirs: 2, ours: 3 });
  user.run('undo', '--yes');
  expect([user.read(file), fs.readdirSync(user.project)]).toEqual([THEIRS, ['c.json']]);
});
