import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SKILLS = '~/.claude/skills';

test('a plan to move things aside is the same each time, and does not hold once they are mended', () => {
  const user = newUser();
  user.write(`${SKILLS}/empty/SKILL.md`, '');
  user.link(`${SKILLS}/dead`, '~/gone');
  const planned = () => user.json('doctor', '--fix', '--quarantine', '--dry-run').change;
  expect(planned().files).toHaveLength(2);
  expect(planned()).toEqual(planned());
  for (const [option, mended] of [
    ['--quarantine', `${SKILLS}/empty`],
    ['--fix', '~/gone'],
  ]) {
    user.json('doctor', option, '--save-plan', 'plan.json', '--force');
    user.skill(mended);
    expect(user.json('apply', 'plan.json', '--yes').error.message).toContain('has changed since the plan was made');
  }
});

test('a misspelt description and another encoding are not hopeless', () => {
  const user = newUser();
  user.write(`${SKILLS}/typo/SKILL.md`, '---\nname: typo\ndescripton: Deploys.\n---\n\nNot on Fridays.\n');
  user.write(`${SKILLS}/gbk/SKILL.md`, Buffer.from('# \xbb\xe1\xd2\xe9\n\n\xd5\xfb\xc0\xed\n', 'latin1'));
  expect(user.json('doctor', '--quarantine', '--yes')).toMatchObject({
    quarantined: [],
    leftAlone: [{ reason: expect.stringContaining('UTF-8') }, { reason: expect.stringContaining('descripton') }],
  });
});
