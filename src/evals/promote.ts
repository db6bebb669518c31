import path from 'node:path';
import type { Change, Step } from '../changes/change.js';
import { setMode, writeFile } from '../changes/steps.js';
import { upwardsFrom } from '../files/paths.js';
import { appendEvents } from '../ledger/append.js';
import { readLedger } from '../ledger/read.js';
import { workspaceOf } from '../library/workspaces.js';
import { lintFolder } from '../lint/folder.js';
import { hasCasesOf } from '../receipts/freshness.js';
import { artifactFault, type Receipt, readReceipts } from '../receipts/receipt.js';
import { CaseReader } from '../skill/cases/reader.js';
import { asFlag } from '../skill/fields.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { count, listOf, shorten } from '../text/format.js';
import { quoteForShell } from '../text/quote.js';
import { ensureWorkspace, type Workspace } from '../workspace/workspace.js';
import { ignoredPaths } from './ignored.js';
import {
  candidateFolderOf,
  flawOf,
  gapInNamedCases,
  PROMOTION_EVENT,
  type Promotion,
  standingVerdict,
} from './proof.js';
import { privateFilesOf, readCandidate, readVersion, type Version } from './subject.js';

export interface PromoteOptions {
  /** By default the one that was judged last. */
  candidate?: string;
  workspace?: string;
  /** A person's own word, from their command line. Nothing that runs unattended may pass it. */
  unproven?: boolean;
}

export interface PromotionPlan extends Promotion {
  skill: string;
  reason: string;
  /** Plans the swap from the bytes on disk now, and throws if they are no longer those that were judged. */
  change: () => Change;
  /** Notes the promotion in the workspace's ledger, once the change is applied. */
  record: () => Promise<unknown>;
}

const EVAL_AGAIN = 'Run `skillwright eval SKILL --candidate DIR` on them as they are now.';

const refuse = (code: string, message: string, hint = EVAL_AGAIN): SkillwrightError =>
  new SkillwrightError({ code, kind: 'problem', message, hint });

/** The verdict that stands on these two versions, with these cases. */
function verdictOn(
  context: Context,
  workspace: Workspace,
  verdicts: readonly Receipt[],
  current: Version,
  candidate: Version,
): Receipt {
  const onCandidate = verdicts.filter(({ skill }) => skill === candidate.bundle.digest);
  const onPair = onCandidate.filter(({ details }) => details.current === current.bundle.digest);
  const cases = new CaseReader(workspace);
  const hasItsCases = (one: Receipt): boolean => hasCasesOf(one, current.folder, cases);
  const verdict = standingVerdict(onPair, hasItsCases);
  if (!verdict) {
    if (onCandidate.length > 0)
      throw refuse('stale_verdict', `${current.folder} has changed since the candidate was judged against it.`);
    const wasJudged = verdicts.some((one) => candidateFolderOf(context, workspace, one) === candidate.folder);
    if (wasJudged) throw refuse('stale_verdict', `${candidate.folder} has changed since it was judged.`);
    throw refuse('no_verdict', `${candidate.folder} has not been judged against ${current.skill.name}.`);
  }
  if (!hasItsCases(verdict)) throw refuse('stale_verdict', 'The eval cases have changed since the verdict.');
  if (artifactFault(workspace, verdict))
    throw refuse('stale_verdict', 'The report of the verdict is missing or was edited.');
  return verdict;
}

/** The verdict by which the skill got its present bytes, if the command was cut off before it could record that. */
function unrecordedVerdict(workspace: Workspace, verdicts: readonly Receipt[], { skill, bundle }: Version): Receipt {
  const verdict = verdicts.findLast((one) => one.skill === bundle.digest);
  const isRecorded = readLedger<Promotion>(workspace.folder, PROMOTION_EVENT).some(
    ({ data }) => data.to === bundle.digest,
  );
  if (verdict && !isRecorded) return verdict;
  throw refuse('nothing_to_promote', `${skill.name} already has the candidate's bytes.`, 'Nothing needs doing.');
}

/** Why a verdict that is no rejection does not prove the candidate. */
function doubtOn(workspace: Workspace, verdict: Receipt, { folder }: Version): string | undefined {
  if (verdict.outcome !== 'passed') return `The verdict is inconclusive. ${verdict.details.reason}`;
  return flawOf(workspace, verdict) ?? gapInNamedCases(verdict, folder, new CaseReader(workspace));
}

function requireProof(context: Context, verdict: Receipt, why: string | undefined, { unproven }: PromoteOptions): void {
  const { reason } = verdict.details;
  if (verdict.outcome === 'failed')
    throw refuse(
      'rejected',
      `The candidate was rejected. ${reason}`,
      'Change it and run the eval again. A rejection cannot be overridden.',
    );
  if (why === undefined) return;
  if (!unproven)
    throw refuse(
      'unproven',
      why,
      'Settle it with another eval, or add --unproven to promote it on your own judgement.',
    );
  if (asFlag(context.env.CI))
    throw refuse('unproven', `${why} Only a person may override that, and CI is set.`, 'Settle it with another eval.');
}

async function requireLint(context: Context, current: Version, candidate: Version): Promise<void> {
  const errorsIn = async ({ folder }: Version) =>
    (await lintFolder(context, folder, { name: path.basename(current.folder) })).filter(
      ({ severity }) => severity === 'error',
    );
  const known = new Set((await errorsIn(current)).map(({ rule, message }) => `${rule} ${message}`));
  const fresh = (await errorsIn(candidate)).filter(({ rule, message }) => !known.has(`${rule} ${message}`));
  if (fresh.length === 0) return;
  throw refuse(
    'lint_failed',
    `The candidate brings ${count(fresh.length, 'lint error')}: ${fresh[0]?.message}`,
    `Run \`skillwright lint ${candidate.folder}\`.`,
  );
}

/** To leave them in place would give bytes that were never judged. */
async function refuseLosingOwn(context: Context, current: Version, candidate: Version): Promise<void> {
  const theirs = new Map(candidate.bundle.files.map((file) => [file.path, file.content]));
  const replaced = current.bundle.files.filter((file) => !theirs.get(file.path)?.equals(file.content));
  const refuseAny = (code: string, own: ReadonlySet<string>, hint: string): void => {
    const lost = replaced.map((file) => file.path).filter((file) => own.has(file));
    if (lost.length === 0) return;
    const message = `The candidate lacks your ${shorten(listOf(lost), 300)} or has another, so promoting it would lose yours.`;
    throw refuse(code, message, hint);
  };
  const hint = 'Make that the same in both, or move it out of both, and run the eval again.';
  refuseAny('private_file', new Set(privateFilesOf(current)), hint);
  const ignored = await ignoredPaths(context, current.folder, current.leftOut);
  refuseAny(
    'git_ignored',
    ignored,
    `Git ignores it, and so has no copy. ${hint} If it is meant to go, commit it first.`,
  );
}

/** Only files that ship are touched, so the skill keeps its cases, its repository and whatever else lies there. */
function swap(current: Version, candidate: Version): Change {
  const at = (file: { path: string }): string => path.join(current.folder, file.path);
  const old = new Map(current.bundle.files.map((file) => [file.path, file]));
  const kept = new Set(candidate.bundle.files.map((file) => file.path));
  const gone = current.bundle.files.filter((file) => !kept.has(file.path));
  const writes = candidate.bundle.files.flatMap((file): Step[] => {
    const before = old.get(file.path);
    const mode = file.executable ? 0o755 : 0o644;
    return [
      ...(before?.content.equals(file.content)
        ? []
        : [writeFile(at(file), file.content, { before: before?.content ?? null, mode })]),
      ...(before && before.executable !== file.executable ? [setMode(at(file), mode)] : []),
    ];
  });
  const emptied = gone.flatMap((file) =>
    upwardsFrom(path.dirname(at(file))).filter((folder) => folder.length > current.folder.length),
  );
  const removals = gone.map((file) => writeFile(at(file), null, { before: file.content }));
  return {
    title: `Promote the candidate for ${current.skill.name}`,
    steps: [...removals, ...writes],
    tidy: [...new Set(emptied)],
  };
}

/** Checks that a candidate has earned its place. */
export async function planPromotion(
  context: Context,
  typed: string,
  options: PromoteOptions = {},
): Promise<PromotionPlan> {
  const current = readVersion(context, typed);
  const workspace = workspaceOf(context, current.folder, options.workspace);
  const verdicts = readReceipts(workspace).filter(({ kind, details }) => kind === 'verdict' && details.candidate);
  const folder = options.candidate ?? candidateFolderOf(context, workspace, verdicts.at(-1));
  if (folder === undefined)
    throw refuse(
      'no_verdict',
      `No candidate for ${current.skill.name} has been judged.`,
      `Run \`skillwright eval ${quoteForShell(typed, context.platform)} --candidate DIR\` first.`,
    );
  const candidate = readCandidate(context, folder);
  const to = candidate.bundle.digest;
  const isSwapped = current.bundle.digest === to;
  const verdict = isSwapped
    ? unrecordedVerdict(workspace, verdicts, current)
    : verdictOn(context, workspace, verdicts, current, candidate);
  const doubt = doubtOn(workspace, verdict, current);
  requireProof(context, verdict, doubt, options);
  await refuseLosingOwn(context, current, candidate);
  await requireLint(context, current, candidate);
  const change = (): Change => {
    const now = readVersion(context, current.folder);
    if (now.bundle.digest !== to) verdictOn(context, workspace, [verdict], now, candidate);
    return swap(now, candidate);
  };
  const unproven = doubt !== undefined;
  const promotion: Promotion = { from: String(verdict.details.current), to, verdict: verdict.id, unproven };
  return {
    ...promotion,
    skill: current.skill.name,
    reason: String(verdict.details.reason),
    change,
    record: () =>
      appendEvents(context, ensureWorkspace(workspace).folder, [{ type: PROMOTION_EVENT, data: promotion }]),
  };
}
