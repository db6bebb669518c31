import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decide, riskAt } from '../../src/evals/gate.ts';
import { casesToShow, deviation, intervalOf, signFlipChance, within } from '../../src/evals/statistics.ts';

const run = (score, tokens = 1000, violations = []) => ({ score, tokens, violations });
const thrice = (...given) => [run(...given), run(...given), run(...given)];

/** `count` cases whose runs all score as given for baseline, current and candidate. */
function alike(count, [baseline, current, candidate], { tokens = 1000, ...rest } = {}) {
  const runs = { baseline: thrice(baseline), current: thrice(current), candidate: thrice(candidate, tokens) };
  return Array.from({ length: count }, (_, id) => ({
    id: `c${id}`,
    task: Symbol('its own'),
    heldOut: true,
    critical: false,
    missing: 0,
    runs,
    ...rest,
  }));
}
const wins = (count, rest) => alike(count, [0, 0, 1], rest);
const ties = (count, rest) => alike(count, [0, 1, 1], rest);
const losses = (count, rest) => alike(count, [0, 1, 0], rest);
const ruling = (cases, use = 1, ...arms) => {
  const { verdict, basis } = decide(cases, use, ...arms);
  return `${verdict} ${basis}`;
};
const withRuns = (current, candidate, rest) =>
  alike(1, [0, 0, 0], { id: 'odd', runs: { baseline: thrice(0), current, candidate }, ...rest });

describe('the statistics', () => {
  test("give Student's interval", () => {
    // Mean 3, deviation 1.5811 and t(4, 0.975) = 2.7764.
    const close = (value) => expect.closeTo(value, 3);
    expect(intervalOf([1, 2, 3, 4, 5], 0.025, 0)).toEqual({
      mean: 3,
      low: close(1.0368),
      high: close(4.9632),
      cases: 5,
      confidence: 0.95,
    });
    expect(intervalOf([0, 1], 0.025, 0).high).toBeCloseTo(6.853, 3);
    expect(deviation([7])).toBe(0);
  });

  test('are never certain, whether cases agree or are too few', () => {
    expect(intervalOf(Array(10).fill(0), 0.025, 1).high).toBeCloseTo(0.2262, 4);
    expect(within(intervalOf([1], 0.025, 1), -1, 1)).toMatchObject({ mean: 1, low: -1, high: 1 });
    expect(within(intervalOf([], 0.025, 1), -1, 1)).toMatchObject({ mean: 0, low: -1, high: 1 });
  });

  test('give the chance that trying every sign gives', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (quarters) => {
        const totals = quarters.reduce((sums, value) => sums.flatMap((sum) => [sum + value, sum - value]), [0]);
        const share = (holds) => totals.filter(holds).length / totals.length;
        const expected = share((total) => total > totals[0]) + share((total) => total === totals[0]) / 2;
        expect(signFlipChance(quarters.map((value) => value / 4))).toBeCloseTo(expected, 12);
      }),
    );
  });

  test('say how many cases an effect takes', () => {
    // The textbook's 7.85 times the squared ratio of spread to effect.
    expect(casesToShow({ mean: 0.1, cases: 100_000 }, 0.4, 0.025)).toBe(126);
  });
});

describe('the gate', () => {
  test('keeps a clear gain on ten cases, and shows its interval', () => {
    expect(decide([...wins(7), ...ties(3)], 1)).toMatchObject({
      verdict: 'keep',
      basis: 'better',
      reason: 'It is better: +70.0 points (95% interval +35.4 to +100.0) over 10 cases.',
    });
  });

  test('takes cases that ask the same for one, and gives no figure for none', () => {
    expect(decide(wins(20, { task: 'same' }), 1)).toMatchObject({ basis: 'too-few-cases', gain: { cases: 1 } });
    expect(decide([], 1).reason).toBe('No case gave a score to judge by.');
  });

  test('asks both tests to agree', () => {
    expect(ruling([...wins(5), ...ties(5)])).toBe('keep better');
    // Student's interval is above zero, but four wins in a row happen too often.
    expect(decide([...wins(4), ...ties(6)], 1).gain.low).toBeGreaterThan(0);
    expect(ruling([...wins(4), ...ties(6)])).toBe('inconclusive unclear');
    // The signs are convincing, but the gain is far less than one run's worth.
    expect(ruling(alike(10, [0, 0.5, 0.52]))).toBe('inconclusive unclear');
  });

  test('needs eight held-out cases, and never counts the others', () => {
    expect(ruling(wins(8))).toBe('keep better');
    expect(decide([...wins(7), ...wins(30, { heldOut: false })], 1)).toMatchObject({
      verdict: 'inconclusive',
      basis: 'too-few-cases',
      next: expect.stringContaining('Add 1 held-out case '),
    });
    expect(ruling(losses(7))).toBe('inconclusive too-few-cases');
  });

  test('is inconclusive while any result is missing', () => {
    expect(decide([...wins(20), ...losses(1, { missing: 1, critical: true })], 1)).toMatchObject({
      verdict: 'inconclusive',
      basis: 'missing-results',
      reason: 'Results are missing for 1 of 21 cases.',
      gain: { cases: 20 },
    });
  });

  test('rejects a clear loss, however often the cases were used', () => {
    expect(decide([...losses(6), ...ties(4)], 9)).toMatchObject({
      verdict: 'reject',
      basis: 'worse',
      reason: expect.stringContaining('-60.0 points'),
    });
    expect(decide([...losses(2), ...ties(8)], 1)).toMatchObject({
      verdict: 'inconclusive',
      next: expect.stringContaining('No gain'),
    });
    expect(decide(ties(10), 1).next).toContain('No gain');
  });

  test('never keeps what scores below no skill at all', () => {
    expect(ruling(alike(10, [1, 0, 0.5]))).toBe('reject worse-than-baseline');
    expect(ruling([...alike(9, [1, 0, 1]), ...alike(1, [1, 0, 0])])).toBe('inconclusive unclear');
    expect(ruling(alike(10, [1, 0, 1]))).toBe('keep better');
  });

  test('rejects a new critical failure on either side, and not an old one', () => {
    const slip = [run(1), run(1), run(0.9)];
    const critical = { critical: true, heldOut: false };
    expect(decide([...wins(20), ...withRuns(thrice(1), slip, critical)], 1)).toMatchObject({
      verdict: 'reject',
      basis: 'regression',
      reason: 'It brings a critical failure in case odd.',
    });
    expect(ruling([...wins(20), ...withRuns(slip, slip, critical)])).toBe('keep better');
    expect(ruling([...wins(20), ...withRuns(slip, thrice(1), critical)])).toBe('keep better');
    expect(ruling([...wins(20), ...withRuns(thrice(1), slip)])).toBe('keep better');
  });

  test('rejects a new forbidden behaviour, even in exchange for an old one', () => {
    const showing = (...violations) => thrice(0.5, 1000, violations);
    expect(decide([...wins(20), ...withRuns(showing('lies'), showing('deletes'))], 1).reason).toBe(
      'It brings "deletes" in case odd.',
    );
    expect(ruling([...wins(20), ...withRuns(showing('lies'), showing('lies'))])).toBe('keep better');
  });

  test('keeps what is no worse and clearly cheaper, and says so', () => {
    expect(decide(ties(10, { tokens: 500 }), 1)).toMatchObject({
      verdict: 'keep',
      basis: 'cheaper',
      reason: expect.stringMatching(
        /no worse, at \+0\.0 points .* cheaper: -50\.0% tokens \(95% interval -53\.6 to -46\.0\)/,
      ),
    });
    expect(ruling(ties(40, { tokens: 950 }))).toBe('inconclusive unclear');
    expect(ruling(ties(40, { tokens: 2000 }))).toBe('inconclusive unclear');
    expect(ruling([...ties(9, { tokens: 100 }), ...losses(1, { tokens: 100 })])).toBe('inconclusive unclear');
  });

  test('does not call a skill helpful for being cheap', () => {
    const runs = { baseline: thrice(1), current: thrice(1, 100), candidate: [] };
    expect(ruling(ties(20, { runs }), 1, 'current', 'baseline')).toBe('inconclusive unclear');
    expect(ruling(ties(20), 1, 'current', 'baseline')).toBe('keep better');
  });

  test('tightens with each use, so that all uses together risk five per cent', () => {
    const cases = [...wins(6), ...ties(4)];
    expect([1, 2, 3].map((use) => decide(cases, use).verdict)).toEqual(['keep', 'keep', 'inconclusive']);
    expect(decide(cases, 2).reason).toContain('98.33% interval');
    const total = Array.from({ length: 10_000 }, (_, earlier) => riskAt(earlier + 1)).reduce((sum, risk) => sum + risk);
    expect(total).toBeLessThan(0.05);
    expect(total).toBeGreaterThan(0.0499);
  });

  test('says what would settle a likely gain', () => {
    expect(decide([...wins(3), ...losses(1), ...ties(6)], 1).next).toBe(
      'About 89 more held-out cases would settle a gain of this size.',
    );
    expect(decide(alike(10, [0, 0.5, 0.52]), 1).next).toContain('About 2 more');
  });
});
