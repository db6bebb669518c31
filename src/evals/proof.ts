// What the ledger says of a version of a skill.
import { scanTree } from '../files/tree.js';
import { readLedger } from '../ledger/read.js';
import { hasCasesOf } from '../receipts/freshness.js';
import { artifactFault, isScripted, type Receipt, readReceipts } from '../receipts/receipt.js';
import { type CaseKind, countLeftOut, describeLeftOut } from '../skill/cases/frozen.js';
import { CaseReader } from '../skill/cases/reader.js';
import { shippedFiles } from '../skill/digest.js';
import { portablePaths } from '../sources/portable.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { formatDay } from '../text/time.js';
import { isWorkspace, type Workspace } from '../workspace/workspace.js';
import { describeCritical } from './report/conclusion.js';

export interface Promotion {
  /** The digests of the skill before and after. */
  from: string;
  to: string;
  /** The id of the verdict's receipt. */
  verdict: string;
  /** A person overrode a verdict that proved nothing. */
  unproven: boolean;
}

export interface Proof {
  /** `proven`: an eval of behaviour showed a gain, and still holds. `unproven`: a person promoted these bytes without one. */
  state: 'proven' | 'unproven' | 'none';
  /** The verdict that speaks for these bytes, unless its cases have changed. A rejection outlasts that. */
  verdict?: Receipt;
  /** Why they are not proven. */
  gap?: string;
  /** What to show wherever the skill is reported on. */
  warnings: string[];
}

export const PROMOTION_EVENT = 'skill.promoted';

/** Why a verdict does not show a gain that a real model or our router made, with its report still as it was. */
export function flawOf(workspace: Workspace, verdict: Receipt): string | undefined {
  if (verdict.outcome !== 'passed') return `The verdict on these bytes is "${verdict.details.verdict}".`;
  if (isScripted(verdict)) return 'The verdict on these bytes rests on a scripted model.';
  return artifactFault(workspace, verdict) && 'The report of the verdict is missing or was edited.';
}

const isOnTriggers = ({ details }: Receipt): boolean => details.judgedOn === 'trigger';

/** Why a verdict on named cases does not speak for the skill in this folder: they may be the easy ones. */
export function gapInNamedCases(verdict: Receipt, folder: string, cases: CaseReader): string | undefined {
  const { namedCases } = verdict.details;
  if (typeof namedCases !== 'string') return undefined;
  const kind: CaseKind = isOnTriggers(verdict) ? 'trigger' : 'behaviour';
  const leftOut = attempt([], folder, () => countLeftOut(cases.frozen(folder), cases.frozen(folder, namedCases), kind));
  if (leftOut === undefined) return 'The eval cases cannot be read, so a keep on named ones is no proof.';
  return leftOut > 0 ? describeLeftOut(leftOut, kind) : undefined;
}

/** Whether the eval could have shown anything of the skill: on a real model, with all its cases and all their results. */
function isTelling({ evidence, outcome, details }: Receipt): boolean {
  if (isScripted({ evidence })) return false;
  if (outcome === 'failed') return true;
  return !details.casesLeftOut && (details.basis !== 'missing-results' || details.failedCritical !== undefined);
}

/** Which of these verdicts stands. One that shows nothing displaces none that shows something, while that `hasItsCases`. */
export function standingVerdict(
  verdicts: readonly Receipt[],
  hasItsCases: (verdict: Receipt) => boolean,
): Receipt | undefined {
  const telling = verdicts.some(isTelling) ? verdicts.filter(isTelling) : verdicts;
  const last = telling.at(-1);
  // A rejection is lifted by a keep, and not by another try that settles nothing.
  const settled = telling.findLast(
    ({ outcome, details }) => outcome !== 'unsettled' && details.cases === last?.details.cases,
  );
  if (settled?.outcome === 'failed') return settled;
  return last && last !== verdicts.at(-1) && hasItsCases(last) ? last : verdicts.at(-1);
}

/** The verdicts on the behaviour of these bytes, or of a version that differs from them in its description alone. */
function verdictsOnBody(verdicts: readonly Receipt[], digest: string): Receipt[] {
  const sameBody = new Set<unknown>([digest]);
  for (const verdict of verdicts.toReversed())
    if (isOnTriggers(verdict) && sameBody.has(verdict.skill)) sameBody.add(verdict.details.current);
  return verdicts.filter((verdict) => !isOnTriggers(verdict) && sameBody.has(verdict.skill));
}

/** Trigger cases judge the description alone, so behind a keep on them the body needs a keep of its own. */
export function decidingVerdict(
  workspace: Workspace,
  folder: string,
  digest: string,
  verdicts: readonly Receipt[],
  cases: CaseReader = new CaseReader(workspace),
): Pick<Proof, 'verdict' | 'gap'> {
  // A candidate is judged on the cases of the workspace's skill.
  const owners = [...new Set([folder, workspace.skill ?? folder])];
  const hasItsCases = (verdict: Receipt): boolean =>
    owners.some((owner) => attempt([], owner, () => hasCasesOf(verdict, owner, cases)));
  const onBytes = verdicts.filter(({ skill }) => skill === digest);
  const own = standingVerdict(onBytes, hasItsCases);
  if (!own) return { gap: 'No eval of behaviour has judged these bytes.' };
  const body = standingVerdict(verdictsOnBody(verdicts, digest), hasItsCases);
  const rejection = [body, own].find((verdict) => verdict?.outcome === 'failed');
  if (rejection) return { verdict: rejection, gap: flawOf(workspace, rejection) };

  for (const verdict of new Set([own, body ?? own])) {
    if (!hasItsCases(verdict)) return { gap: 'The eval cases have changed since the verdict.' };
    const { failedCritical } = verdict.details;
    if (Array.isArray(failedCritical)) return { verdict, gap: describeCritical(failedCritical) };
    const gap = flawOf(workspace, verdict) ?? gapInNamedCases(verdict, workspace.skill ?? folder, cases);
    if (gap) return { verdict, gap };
  }
  if (body) return { verdict: body };
  const gap = 'The verdict rests on trigger cases, which prove only the description. No eval has judged this body.';
  return { verdict: own, gap };
}

/** Where the verdict's candidate lies now, which may have moved with the workspace. */
export function candidateFolderOf(context: Context, workspace: Workspace, verdict?: Receipt): string | undefined {
  const recorded = verdict?.details.candidateFolder;
  return typeof recorded === 'string' ? portablePaths(context, workspace).find(recorded) : undefined;
}

/** What to show wherever the version that has this digest is reported on: that a person promoted it without proof. */
export function warningsOn({ folder }: Workspace, digest: string): string[] {
  const promotion = readLedger<Promotion>(folder, PROMOTION_EVENT).findLast(({ data }) => data.to === digest);
  return promotion?.data.unproven ? [`This version was promoted with --unproven on ${formatDay(promotion.at)}.`] : [];
}

/** What is known of the skill in this folder, which has this digest. */
export function proofOf(workspace: Workspace, folder: string, digest: string): Proof {
  const verdicts = readReceipts(workspace).filter(({ kind }) => kind === 'verdict');
  const { verdict, gap } = decidingVerdict(workspace, folder, digest, verdicts);
  const warnings = warningsOn(workspace, digest);
  const otherwise = warnings.length > 0 ? 'unproven' : 'none';
  return { state: gap ? otherwise : 'proven', verdict, gap, warnings };
}

/** Undefined for a skill that has no digest, such as one that holds a link. */
export function presentDigest(folder: string): string | undefined {
  const { refused, digest } = scanTree(folder, shippedFiles(folder));
  return refused.length === 0 ? digest : undefined;
}

/** What is known of the skill in this folder as it now is: nothing, if it has no workspace or no digest. */
export function presentProof(workspace: Workspace, folder: string): Proof | undefined {
  const digest = isWorkspace(workspace.folder) ? presentDigest(folder) : undefined;
  return digest === undefined ? undefined : proofOf(workspace, folder, digest);
}
