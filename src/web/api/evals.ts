import path from 'node:path';
import * as z from 'zod';
import { CHOICES, comparisonOf, recordChoice } from '../../evals/feedback.js';
import { promotableAs } from '../../evals/report/promotion.js';
import { readReport, reportedIterations } from '../../evals/report/stored.js';
import { headline } from '../../evals/report/words.js';
import { SkillwrightError } from '../../store/errors.js';
import { type Desk, endpoint } from './desk.js';
import { readEach, workspaceWith } from './workspaces.js';

export const byEval = z.object({ workspace: z.string(), iteration: z.string() });

export function evalAt(desk: Desk, wanted: z.output<typeof byEval>) {
  const workspace = workspaceWith(desk, wanted.workspace);
  const iteration = reportedIterations(workspace).find(({ id }) => id === wanted.iteration);
  if (iteration) return { workspace, iteration, report: readReport(iteration) };
  throw new SkillwrightError({
    code: 'eval_not_found',
    message: 'That eval is not here any more.',
    hint: 'Choose another.',
  });
}

export function evals(desk: Desk) {
  const { items, diagnostics } = readEach(desk, (workspace, id) =>
    reportedIterations(workspace).map((iteration) => {
      const stored = readReport(iteration);
      return {
        ...{ workspace: id, iteration: iteration.id, name: path.basename(iteration.folder) },
        ...{ skill: iteration.skill, at: iteration.at, verdict: stored.decision.verdict, headline: headline(stored) },
      };
    }),
  );
  return { evals: items.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)), diagnostics };
}

export const report = endpoint(byEval, (desk, wanted) => {
  const found = evalAt(desk, wanted).report;
  return { ...found, promotable: promotableAs(found) };
});

export const comparison = endpoint(byEval, (desk, wanted) => {
  const found = evalAt(desk, wanted);
  return comparisonOf(found.iteration, found.report);
});

export const prefer = endpoint(
  byEval.extend({ pair: z.string(), choice: z.enum(CHOICES), note: z.string().max(10_000).optional() }),
  (desk, input) => {
    const found = evalAt(desk, input);
    recordChoice(desk.context, found.iteration, found.report, input);
    return comparisonOf(found.iteration, found.report);
  },
);
