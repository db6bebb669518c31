// The speed and memory of lint, doctor and score. SKILL_CHECK names the program of skill-check, to run beside lint.
import fs from 'node:fs';
import path from 'node:path';
import { padSkills } from '../support/data.mjs';
import { COMMAND, FINE_OR_PROBLEM, inPairs, median, printTable, timed, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const RUNS = 5;

function commands(user, root) {
  const [id] = fs.readdirSync(root);
  const folder = path.join(root, id);
  const jobs = [
    ['lint, first', ['lint', root], user.forgetCache],
    ['lint, after one edit', ['lint', root], () => fs.appendFileSync(path.join(folder, 'SKILL.md'), '\nMore.\n')],
    ['lint, one skill', ['lint', folder], user.forgetCache],
    ['doctor', ['doctor']],
    ['doctor, one skill', ['doctor', folder]],
    ['score', ['score', folder]],
  ];
  return jobs.map(([name, args, before]) => {
    const runs = Array.from({ length: 3 }, () => {
      before?.();
      return user.peak([COMMAND, ...args, '--json'], FINE_OR_PROBLEM);
    });
    return {
      Command: name,
      'Median, ms': median(runs.map(({ ms }) => ms)),
      'Peak, MB': median(runs.map(({ megabytes }) => megabytes)),
    };
  });
}

function besidePeer(user, root, program) {
  const theirs = () => user.node([program, 'check', root, '--no-security-scan', '--format', 'json'], FINE_OR_PROBLEM);
  return Object.entries({ first: user.forgetCache, again: undefined }).map(([name, before]) => {
    const ours = () => {
      before?.();
      return user.run(['lint', root, '--json'], FINE_OR_PROBLEM);
    };
    const times = inPairs(RUNS, ours, theirs);
    return {
      Lint: name,
      'Skillwright, ms': times.ours,
      'skill-check, ms': times.theirs,
      'Times as fast': 1 / times.ratio,
    };
  });
}

async function safetyScan(skills) {
  const { findHazards } = await importSource('skill/hazards.ts');
  const runs = Array.from({ length: RUNS }, () =>
    timed(() => skills.filter(({ text }) => findHazards(text).some(({ isError }) => isError)).length),
  );
  return [
    {
      'First, ms': runs[0].ms,
      'Median, ms': median(runs.map(({ ms }) => ms)),
      'Skills with an error': runs[0].result,
    },
  ];
}

export async function run({ data, skills }) {
  for (const size of skills ? [skills] : [200, Math.max(2000, data.skills.length)]) {
    const library = padSkills(data.skills, size);
    await withUser(async (user) => {
      const root = user.install(library);
      printTable(`Checking ${size} skills`, commands(user, root));
      if (process.env.SKILL_CHECK) printTable('Beside skill-check', besidePeer(user, root, process.env.SKILL_CHECK));
      printTable('The safety scan alone', await safetyScan(library));
    });
  }
}
