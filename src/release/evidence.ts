// What the workspace holds for the very bytes that are about to ship.
import { isProof, proofOf } from '../evals/proof.js';
import { isComplete, type RecordedAudit, recordedAudit } from '../workshop/audit/recorded.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Problem } from './problem.js';

/** It goes into the manifest, so it holds no path and no prompt. */
export type Evidence = {
  audit?: Pick<RecordedAudit, 'verified' | 'applicable' | 'waived' | 'anchor'>;
  verdict?: { receipt: string; verdict: string; evidence: string; proven: boolean };
  /** A person promoted these bytes without proof. */
  unproven?: true;
};

export function evidenceFor(workspace: Workspace, digest: string): Evidence {
  const { state, verdict } = proofOf(workspace, digest);
  const audit = recordedAudit(workspace, digest);
  return {
    ...(audit && {
      audit: { verified: audit.verified, applicable: audit.applicable, waived: audit.waived, anchor: audit.anchor },
    }),
    ...(verdict && {
      verdict: {
        receipt: verdict.id,
        verdict: String(verdict.details.verdict),
        evidence: verdict.evidence,
        proven: isProof(workspace, verdict),
      },
    }),
    ...(state === 'unproven' && { unproven: true }),
  };
}

/** Why the gate's verdict does not prove these bytes, if it does not. */
export function verdictGap({ verdict }: Evidence): string | undefined {
  if (!verdict) return 'No eval of behaviour has judged these bytes.';
  if (verdict.proven) return undefined;
  if (verdict.verdict !== 'keep') return `The verdict on these bytes is "${verdict.verdict}".`;
  return verdict.evidence === 'fake-pipeline'
    ? 'The verdict on these bytes rests on a scripted model.'
    : 'The report of the verdict is missing or was edited.';
}

function auditGap({ audit }: Evidence): string | undefined {
  if (!audit) return 'No audit is recorded for these bytes.';
  if (isComplete(audit)) return undefined;
  return `The audit of these bytes verified ${audit.verified} of ${audit.applicable} requirements.`;
}

/** What `--require-verified` misses. */
export function missingProof(evidence: Evidence): Problem[] {
  const gaps = [
    { code: 'not_audited', message: auditGap(evidence), hint: 'Run `skillwright audit`.' },
    { code: 'not_proven', message: verdictGap(evidence), hint: 'Run `skillwright eval SKILL --allow model`.' },
  ];
  return gaps.flatMap(({ message, ...gap }) => (message ? { ...gap, path: '', message } : []));
}
