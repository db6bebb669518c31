// Seeded evals that never ran, for measuring how often the gate is right.
import { seededRandom } from '../../bench/support/data.mjs';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Each case has its own difficulty: the current skill passes it with a chance drawn from 0 to `1 - gain`, and the
 * candidate with `gain` more. No skill passes half as often as the current one, and tokens vary by a third either way.
 */
function simulateCases(random, { cases, runs, gain }) {
  const repeat = (chance) =>
    Array.from({ length: runs }, () => ({
      score: Number(random() < chance),
      tokens: 1000 + 1000 * random(),
      violations: [],
    }));
  return Array.from({ length: cases }, (_, place) => {
    const chance = random() * (1 - gain);
    const arms = { baseline: repeat(chance / 2), current: repeat(chance), candidate: repeat(chance + gain) };
    return { id: String(place), task: String(place), heldOut: true, critical: false, missing: 0, runs: arms };
  });
}

/** The shares of trials in which the gate, and the rule "higher mean", keep one of `attempts` candidates in a row. */
export function keepRates(decide, { trials = 2000, attempts = 1, ...shape }) {
  const random = seededRandom(20270102);
  const kept = { gate: 0, naive: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const evals = Array.from({ length: attempts }, () => simulateCases(random, shape));
    const meanOf = (cases, arm) => mean(cases.flatMap(({ runs }) => runs[arm].map(({ score }) => score)));
    kept.gate += evals.some((cases, earlier) => decide(cases, earlier + 1).verdict === 'keep');
    kept.naive += evals.some((cases) => meanOf(cases, 'candidate') > meanOf(cases, 'current'));
  }
  return { gate: kept.gate / trials, naive: kept.naive / trials };
}
