import { isScripted } from '../../receipts/receipt.js';
import type { EvalReport } from './model.js';

/** How the report's candidate could be promoted, if at all: on this proof, or only on a person's word. */
export function promotableAs(report: EvalReport): 'proven' | 'unproven' | undefined {
  const { verdict, diagnostic, casesLeftOut } = report;
  if (!verdict || verdict === 'reject' || diagnostic) return undefined;
  return verdict === 'keep' && !isScripted(report) && !casesLeftOut ? 'proven' : 'unproven';
}
