import { newUser } from '../support/user.js';

export const WORKSPACE = 'pdf-workspace';

/** A user with the skill `pdf`, its workspace, and the requirements in this Markdown. */
export function author(requirements = '') {
  const user = newUser();
  user.skill('pdf', 'Merges PDF files. Use when several PDFs must become one.');
  user.write(`${WORKSPACE}/.skillwright-workspace`, { version: 1, skill: '../pdf' });
  if (requirements) user.json('requirement', 'import', user.write('needs.md', requirements));
  return user;
}

/** Lists tests, each as `[id, requirements, {passes, class}]`, and runs them. */
export function runTests(user, tests, ...options) {
  const entries = tests.map(([id, requirements, { passes = true, ...rest } = {}]) => ({
    id,
    skill: 'pdf',
    command: passes ? `echo ${id}` : 'exit 1',
    class: 'mechanical',
    requirements,
    ...rest,
  }));
  user.write('skill-tests.yaml', { tests: entries });
  return user.run('test', ...options);
}
