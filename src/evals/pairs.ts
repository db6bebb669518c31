// Blind comparison of two arms' runs, pair by pair.
import path from 'node:path';
import { readData } from '../files/parse.js';
import { replaceFile } from '../files/replace.js';
import { rivalsOf } from './gate.js';
import { isRunTrouble } from './grading/grade.js';
import { compareBlind } from './grading/judge.js';
import { loadOutput, runFolder } from './iteration.js';
import { isGraded } from './record.js';
import type { Outcome, Preference } from './report/model.js';
import { type Bench, judgeFor } from './runs.js';

export async function comparePairs(bench: Bench, outcomes: readonly Outcome[], width: number): Promise<Preference> {
  const [arm, rival] = rivalsOf(bench.plan.versions);
  const sound = new Set(
    outcomes.filter(({ record }) => record && isGraded(record)).map(({ slot }) => runFolder(bench.iteration, slot)),
  );
  const ours = outcomes.map(({ slot }) => slot).filter((slot) => slot.arm === arm && slot.case.kind === 'behaviour');
  const tally = { arm, rival, win: 0, loss: 0, tie: 0, undecided: ours.length };
  await bench.budget.spendOn(ours, width, async (slot) => {
    const [folder, rivalFolder] = [
      runFolder(bench.iteration, slot),
      runFolder(bench.iteration, { ...slot, arm: rival }),
    ];
    if (!sound.has(folder) || !sound.has(rivalFolder)) return;
    const file = path.join(folder, 'comparison.json');
    try {
      const stored = (['win', 'loss', 'tie'] as const).find((known) => known === readData(file, 'json')?.result);
      const result =
        stored ?? (await compareBlind(judgeFor(bench, folder), slot.case, loadOutput(folder), loadOutput(rivalFolder)));
      replaceFile(file, [JSON.stringify({ rival, result })]);
      tally[result]++;
      tally.undecided--;
    } catch (error) {
      if (!isRunTrouble(error)) throw error;
    }
  });
  return tally;
}
