import { newUser } from '../support/user.js';

const DESCRIPTION = 'Writes release notes from a git log. Use when asked for a changelog or release notes.';

/** An agent that recites its skill, so a case passes exactly when the skill holds the case's word. */
export const RECITE =
  'if [ -n "$SKILLWRIGHT_SKILL_DIR" ]; then cat "$SKILLWRIGHT_SKILL_DIR/SKILL.md"; else echo nothing; fi';

export const matching = (pattern, rest) => ({ type: 'regex', pattern, ...rest });
export const words = (count) => Array.from({ length: count }, (_, place) => `word${place + 1}.`).join(' ');

/** Case N passes when the answer holds `wordN.` */
export function wordCases(count, rest = { split: 'held-out' }) {
  return Array.from({ length: count }, (_, place) => ({
    id: place + 1,
    prompt: `Task ${place + 1}`,
    assertions: [matching(`word${place + 1}\\.`)],
    ...rest,
  }));
}

/** A user with the skill `notes`, its cases, and a candidate in `next`. */
export function author({ cases = wordCases(10), current = words(3), candidate = words(10), env } = {}) {
  const user = newUser(env);
  user.version = (folder, body, description = DESCRIPTION) => user.skill(folder, description, { name: 'notes', body });
  user.version('notes', current);
  user.version('next', candidate);
  user.write('notes/evals/evals.json', { skill_name: 'notes', evals: cases });
  user.evalArgs = (command, ...rest) => [
    'eval',
    './notes',
    '--allow',
    'model',
    '--runs',
    '1',
    '--command',
    command,
    ...rest,
  ];
  user.evaluate = (command, ...rest) => user.json(...user.evalArgs(command, ...rest));
  user.judge = (...rest) => user.evaluate(RECITE, '--candidate', 'next', ...rest);
  return user;
}

export const runsOf = (report, arm) =>
  report.cases.flatMap(({ runs }) => runs).filter((run) => !arm || run.arm === arm);

/** Runs the real command without blocking, for tests that serve it something meanwhile. */
export async function finish(child) {
  const said = { stdout: '', stderr: '' };
  for (const name of Object.keys(said)) {
    child[name].on('data', (data) => {
      said[name] += data;
    });
  }
  const exit = await new Promise((resolve) => child.on('close', resolve));
  if (!said.stdout) throw new Error(`No JSON, exit ${exit}: ${said.stderr}`);
  return { ...JSON.parse(said.stdout), exit };
}
