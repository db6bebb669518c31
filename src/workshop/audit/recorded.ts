// What an audit leaves in the ledger.
import type { LedgerEvent } from '../../ledger/chain.js';
import { replayLedger } from '../../ledger/read.js';
import type { Workspace } from '../../workspace/workspace.js';

export const AUDIT_EVENT = 'audit.recorded';

export interface AuditSummary {
  /** Of the skill or candidate that was audited. Absent while the workspace has no skill. */
  digest?: string;
  verified: number;
  /** Every requirement but the waived. */
  applicable: number;
  waived: string[];
}

export interface AuditRecord extends AuditSummary {
  /** Stands for the verified requirements, each with the receipts that verify it. */
  basis: string;
}

export interface RecordedAudit extends AuditRecord {
  /** The hash of its event, which stands for the whole ledger up to there. */
  anchor: string;
  /** ISO 8601. */
  at: string;
  complete: boolean;
}

export const isComplete = ({ verified, applicable }: AuditSummary): boolean =>
  applicable > 0 && verified === applicable;

/** The last audit of the skill with this digest, unless the requirements have changed since or there are none. */
export function recordedAudit({ folder }: Workspace, digest: string): RecordedAudit | undefined {
  let last: LedgerEvent<AuditRecord> | undefined;
  replayLedger<AuditRecord>(folder, (event) => {
    if (event.type.startsWith('requirement.') || (event.type === AUDIT_EVENT && event.data.digest === digest))
      last = event;
  });
  if (last?.type !== AUDIT_EVENT) return undefined;
  const { verified, applicable, waived, basis } = last.data;
  return {
    digest,
    verified,
    applicable,
    waived,
    basis,
    complete: isComplete(last.data),
    anchor: last.hash,
    at: last.at,
  };
}
