// The speed and memory of the commands that work from requirements, on a long history. SCALE multiplies both sizes.
import path from 'node:path';
import { seededRandom } from '../support/data.mjs';
import { COMMAND, FINE_OR_PROBLEM, median, printTable, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const SCALE = Number(process.env.SCALE ?? 1);
const REQUIREMENTS = 2000 * SCALE;
const EVENTS = 100_000 * SCALE;
const RUNS = 3;

/** Sentences of one mould from few words, so that each must be compared with most of the others. */
function requirementsCsv() {
  const random = seededRandom(5);
  const pick = (words) => words.split(' ')[Math.floor(random() * words.split(' ').length)];
  const rows = Array.from({ length: REQUIREMENTS }, (_, place) => {
    const text = [
      'The skill must',
      pick('merge split rotate sign compress index translate archive validate number'),
      pick('scanned encrypted draft monthly shared foreign damaged annotated printed legal'),
      pick('invoices reports contracts slides forms letters receipts manuals drawings ledgers'),
      `for the ${pick('sales finance support design audit research shipping hiring press board')} team`,
    ].join(' ');
    return `R${place + 1},${text},Sample ${place} gives the expected file,P${place % 4}`;
  });
  return ['id,requirement,acceptance,priority', ...rows].join('\n');
}

/** Fills the ledger with receipts, the largest of the common events: every test, run on version after version. */
async function writeHistory(user, digest) {
  const { artifactOf, recordReceipts } = await importSource('receipts/receipt.ts');
  const workspace = { folder: path.join(user.project, 'pdf-workspace') };
  const outputs = Array.from({ length: REQUIREMENTS }, (_, place) => {
    const file = path.join(workspace.folder, 'tests', `${place}.log`);
    user.write(file, `Test ${place} passed.\n`);
    return artifactOf(workspace, file);
  });
  for (let left = EVENTS / REQUIREMENTS - 1; left > 0; left--) {
    const drafts = outputs.map((output, place) => ({
      kind: 'test',
      name: `test-${place}`,
      skill: left === 1 && place % 2 ? digest : String(left).padStart(64, '0'),
      evidence: 'mechanical',
      outcome: 'passed',
      requirements: [`R${place + 1}`],
      artifacts: [output],
      details: { state: 'passed', command: `node --test evals/${place}.test.js` },
    }));
    await recordReceipts({ now: Date.now }, workspace, drafts);
  }
}

export async function run() {
  await withUser(async (user) => {
    const json = (...args) => JSON.parse(user.run([...args, '--json'], FINE_OR_PROBLEM).stdout);
    user.run(['new', 'pdf']);
    user.write(path.join(user.project, 'needs.csv'), requirementsCsv());
    user.run(['requirement', 'import', 'needs.csv']);
    await writeHistory(user, json('audit').digest);
    const { verified } = json('audit');
    if (verified !== REQUIREMENTS / 2) throw new Error(`The audit verified ${verified} of ${REQUIREMENTS}.`);
    const rows = ['requirement check', 'audit', 'progress resume', 'progress verify', 'progress record done'].map(
      (command) => {
        const runs = Array.from({ length: RUNS }, () => user.peak([COMMAND, ...command.split(' ')], FINE_OR_PROBLEM));
        const middle = (figure) => Math.round(median(runs.map((one) => one[figure])));
        return { command, ms: middle('ms'), 'peak MB': middle('megabytes') };
      },
    );
    printTable(`${REQUIREMENTS} requirements and ${EVENTS} events`, rows);
  });
}
