import path from 'node:path';
import { replaceFile } from '../../files/replace.js';
import { jsonText } from '../../text/format.js';
import { caseFolder, type Iteration, runFolder } from '../iteration.js';
import { outcomesByCase, viewOfCase, viewOfRun } from './build.js';
import { benchmarkOf, gradingOf, metadataOf, timingOf } from './ecosystem.js';
import { evalJunit } from './junit.js';
import type { EvalReport, Outcome } from './model.js';
import { reportPage } from './page.js';

function write(file: string, content: string | object): void {
  replaceFile(file, [typeof content === 'string' ? content : jsonText(content)]);
}

/** Writes the report in each of its forms into the iteration's folder. */
export function writeReport(report: EvalReport, iteration: Iteration, outcomes: readonly Outcome[], now: number): void {
  const { files } = report;
  const whole = report.shortened ? [...outcomesByCase(outcomes)].map(viewOfCase) : report.cases;
  for (const one of whole) {
    if (one.kind === 'behaviour' && !one.unsupported)
      write(path.join(caseFolder(files.folder, one), 'eval_metadata.json'), metadataOf(one));
  }
  for (const outcome of outcomes) {
    const run = viewOfRun(outcome);
    if (outcome.slot.case.kind !== 'behaviour' || run.score === undefined) continue;
    const folder = runFolder(iteration, outcome.slot);
    write(path.join(folder, 'grading.json'), gradingOf(run));
    write(path.join(folder, 'timing.json'), timingOf(run));
  }
  write(files.benchmark, benchmarkOf({ ...report, cases: whole }, new Date(now).toISOString()));
  write(files.junit, evalJunit(report));
  write(files.html, reportPage(report));
  write(files.json, report);
}
