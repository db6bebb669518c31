// How well and how fast `mine` finds chores.
import path from 'node:path';
import { accuracyOf, plantHistory } from '../../test/evolve/history.js';
import { COMMAND, printTable, withUser } from '../support/measure.mjs';

const HISTORIES = [{ seed: 11 }, { seed: 12 }, { seed: 13 }, { seed: 14, most: 28 }, { seed: 15, most: 300 }];

function mined(options) {
  return withUser((user) => {
    const at = (file) => path.join(user.home, file.slice(1));
    const history = plantHistory({ path: at, write: (file, text) => user.write(at(file), text) }, options);
    const { ms, megabytes, stdout } = user.peak([COMMAND, 'mine', '--json']);
    const { proposals, counts } = JSON.parse(stdout);
    const { precision, recall } = accuracyOf(proposals, history);
    return {
      Tasks: counts.tasks,
      Proposals: proposals.length,
      'Precision, %': 100 * precision,
      'Recall, %': 100 * recall,
      Seconds: ms / 1000,
      'Peak, MB': megabytes,
    };
  });
}

export async function run() {
  const rows = [];
  for (const options of HISTORIES) rows.push(await mined(options));
  printTable('Mining generated histories', rows);
}
