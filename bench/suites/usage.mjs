// The speed and memory of reading transcripts, and of the ledger.
// CCUSAGE names that program, to measure beside it. HISTORY_MB sets the size of the history.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { claudeRecords, conversation, daysAgo, jsonLines } from '../../test/support/transcripts.js';
import { padSkills, seededRandom } from '../support/data.mjs';
import { COMMAND, inPairs, printTable, timed, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const LEDGER_EVENTS = 100_000;
const SHARE_OF_CALLS_THAT_LOAD = 0.02;

/** Writes conversations of Claude Code until they reach the size, and returns the last file and how many uses they hold. */
function writeHistory(user, { skills, queries }, megabytes) {
  const random = seededRandom(11);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const history = { uses: 0, file: '' };
  const step = () => {
    if (random() > SHARE_OF_CALLS_THAT_LOAD) {
      return {
        shell: 'cat notes.md',
        output: pick(skills)
          .text.repeat(10)
          .slice(0, random() * 4000),
        failed: random() < 0.05,
      };
    }
    history.uses += 1;
    return { skill: pick(skills.slice(0, 20)).id };
  };
  for (let written = 0, place = 0; written < megabytes * 2 ** 20; place++) {
    const turns = Array.from({ length: 30 }, () => ({
      prompt: pick(queries).prompt,
      steps: Array.from({ length: 6 }, step),
    }));
    const text = jsonLines(
      claudeRecords(conversation(turns, { at: daysAgo(1 + random() * 28), project: `/work/p${place % 20}` })),
    );
    history.file = path.join(user.home, '.claude', 'projects', `p${place % 20}`, `${place}.jsonl`);
    user.write(history.file, text);
    written += text.length;
  }
  return history;
}

function scans(user, { uses, file }) {
  const usage = () => {
    const result = user.run(['usage', '--json']);
    const counted = JSON.parse(result.stdout).skills.reduce((sum, skill) => sum + skill.uses, 0);
    if (counted !== uses) throw new Error(`Counted ${counted} uses of ${uses}.`);
    return result;
  };
  const peer = () =>
    timed(() =>
      spawnSync(process.env.CCUSAGE, ['claude', 'daily', '--offline', '--json'], { env: user.env, cwd: user.project }),
    );
  const preparations = {
    'first usage': () => fs.rmSync(path.join(user.home, '.skillwright'), { recursive: true, force: true }),
    'usage after one more conversation': () =>
      fs.appendFileSync(file, jsonLines(claudeRecords(conversation([{ prompt: 'Hello.' }])))),
    'usage with nothing new': () => {},
  };
  return Object.entries(preparations).map(([job, prepare]) => {
    const prepared = (work) => () => {
      prepare();
      return work();
    };
    const { megabytes } = prepared(() => user.peak([COMMAND, 'usage', '--json']))();
    const { ours, theirs } = inPairs(5, prepared(usage), process.env.CCUSAGE ? peer : () => ({}));
    return { Job: job, 'Median, ms': ours, 'Peak, MB': megabytes, 'ccusage, ms': theirs };
  });
}

async function ledger(folder) {
  const { appendEvents, checkLedger } = await importSource('ledger/append.ts', 'ledger/read.ts');
  const drafts = Array.from({ length: LEDGER_EVENTS }, (_, number) => ({
    type: 'bench.noted',
    data: { number, note: 'A short note.' },
  }));
  await appendEvents(Date, folder, drafts);
  const rows = [];
  for (const [job, work] of Object.entries({
    verify: () => checkLedger(folder),
    'append one': () => appendEvents(Date, folder, [drafts[0]]),
  })) {
    const start = performance.now();
    await work();
    rows.push({ Job: job, ms: performance.now() - start });
  }
  return rows;
}

export function run({ data, skills = 200 }) {
  const megabytes = Number(process.env.HISTORY_MB ?? 500);
  return withUser(async (user) => {
    user.install(padSkills(data.skills, skills));
    const rows = scans(user, writeHistory(user, data, megabytes));
    for (const args of [
      ['usage', '--missed'],
      ['gc', '--dry-run'],
    ]) {
      const { ms, megabytes: peak } = user.peak([COMMAND, ...args, '--json']);
      rows.push({ Job: args.join(' '), 'Median, ms': ms, 'Peak, MB': peak });
    }
    printTable(`${megabytes} MB of transcripts and ${skills} skills`, rows);
    printTable(`A ledger of ${LEDGER_EVENTS} events`, await ledger(user.project));
  });
}
