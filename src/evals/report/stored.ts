// The reports that earlier evals left in a workspace.
import fs from 'node:fs';
import path from 'node:path';
import { readData } from '../../files/parse.js';
import { readReceipts } from '../../receipts/receipt.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { refuseNewer } from '../../store/state.js';
import type { Workspace } from '../../workspace/workspace.js';
import { findIteration, type Iteration } from '../iteration.js';
import { candidateFolderOf } from '../proof.js';
import type { EvalReport } from './model.js';

const MAX_REPORT_BYTES = 256 * 2 ** 20;

const reportFile = ({ folder }: Iteration): string => path.join(folder, 'report.json');

/** The iterations that have a report, with when it was written. The newest first. */
export function reportedIterations(workspace: Workspace): (Iteration & { at: string })[] {
  const reported: (Iteration & { at: string })[] = [];
  findIteration(workspace, (iteration) => {
    const at = fs.statSync(reportFile(iteration), { throwIfNoEntry: false })?.mtime.toISOString();
    if (at) reported.push({ ...iteration, at });
    return false;
  });
  return reported;
}

export function readReport(iteration: Iteration): EvalReport {
  const source = reportFile(iteration);
  const data = readData(source, 'json', MAX_REPORT_BYTES) ?? {};
  refuseNewer(source, data.version, 1);
  if (data.decision && Array.isArray(data.cases)) return data as unknown as EvalReport;
  const hint = 'Run the eval again.';
  throw new SkillwrightError({ code: 'unreadable_state', message: `${source} is not an eval's report.`, hint });
}

/** The folder of the candidate that the iteration judged. */
export function candidateOf(context: Context, workspace: Workspace, { digests }: Iteration): string {
  const verdict = readReceipts(workspace).findLast(
    ({ kind, skill }) => kind === 'verdict' && skill === digests.candidate,
  );
  const folder = candidateFolderOf(context, workspace, verdict);
  if (typeof folder === 'string') return folder;
  throw new SkillwrightError({
    code: 'no_verdict',
    kind: 'problem',
    message: 'This eval gave no verdict on a candidate.',
    hint: 'Run `skillwright eval SKILL --candidate DIR` with all its cases.',
  });
}
