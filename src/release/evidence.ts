// What the workspace holds for the very bytes that are about to ship, as far as it still stands.
import { proofOf } from '../evals/proof.js';
import type { Context } from '../store/context.js';
import { auditOf, basisOf } from '../workshop/audit/audit.js';
import { type RecordedAudit, recordedAudit } from '../workshop/audit/recorded.js';
import { Book } from '../workshop/book.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Package } from './pack/gather.js';
import type { Problem } from './problem.js';

/** It goes into the manifest, so it holds no path and no prompt. */
export type Evidence = {
  audit?: Pick<RecordedAudit, 'verified' | 'applicable' | 'waived' | 'anchor'>;
  verdict?: { receipt: string; verdict: string; evidence: string; proven: boolean };
  /** A person promoted these bytes without proof. */
  unproven?: true;
};

export interface Assessment {
  evidence: Evidence;
  /** Why each of the two does not prove these bytes, if it does not. */
  auditGap?: string;
  verdictGap?: string;
}

/** An edit of a test, a case or an output leaves nothing in the ledger, so the audit is made again to compare. */
function standingAudit(context: Context, workspace: Workspace, { folder, manifest }: Package) {
  const recorded = recordedAudit(workspace, manifest.digest);
  if (!recorded) return { gap: 'No audit is recorded for these bytes.' };
  const { verified, applicable, waived, basis, anchor, complete } = recorded;
  const present = auditOf(new Book(context, workspace, true), folder);
  if (basisOf(present) !== basis)
    return { gap: 'The audit of these bytes no longer holds: it does not name the receipts that count now.' };
  return {
    audit: { verified, applicable, waived, anchor },
    gap: complete ? undefined : `The audit of these bytes verified ${verified} of ${applicable} requirements.`,
  };
}

export function assess(context: Context, workspace: Workspace, pack: Package): Assessment {
  const { state, verdict, gap: verdictGap } = proofOf(workspace, pack.folder, pack.manifest.digest);
  const { audit, gap: auditGap } = standingAudit(context, workspace, pack);
  const evidence: Evidence = {
    ...(audit && { audit }),
    ...(verdict && {
      verdict: {
        receipt: verdict.id,
        verdict: String(verdict.details.verdict),
        evidence: verdict.evidence,
        proven: state === 'proven',
      },
    }),
    ...(state === 'unproven' && { unproven: true }),
  };
  return { evidence, auditGap, verdictGap };
}

export const evalCommand = (name: string): string => `\`skillwright eval ${name} --allow model\``;

/** What `--require-verified` misses. */
export function missingProof(name: string, { auditGap, verdictGap }: Assessment): Problem[] {
  const gaps = [
    { code: 'not_audited', message: auditGap, hint: 'Run `skillwright audit`.' },
    { code: 'not_proven', message: verdictGap, hint: `Run ${evalCommand(name)}, which needs behaviour cases.` },
  ];
  return gaps.flatMap(({ message, ...gap }) => (message ? { ...gap, path: '', message } : []));
}
