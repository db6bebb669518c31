import { expect, test } from 'vitest';
import { decide } from '../../src/evals/gate.ts';
import { keepRates } from './simulation.js';

test.each([
  [10, 3],
  [40, 3],
])('a candidate equal to the current skill is kept in at most 5 per cent of trials, on %i cases', (cases, runs) => {
  const { gate, naive } = keepRates(decide, { cases, runs, gain: 0 });
  expect(gate).toBeLessThanOrEqual(0.05);
  expect(naive).toBeGreaterThan(0.4);
});

test('a true gain of 20 points on 40 cases is kept in at least 80 per cent of trials', () => {
  expect(keepRates(decide, { cases: 40, runs: 3, gain: 0.2 }).gate).toBeGreaterThanOrEqual(0.8);
});
