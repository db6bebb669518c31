import type { Context } from '../../store/context.js';
import { sum } from '../../text/tally.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Share, shareOf } from '../share.js';
import { type ListedSkill, skillsToDecide } from '../skills/saved.js';
import { readHistory, type Verdict } from './history.js';
import { proofChecker } from './proof.js';
import { readUnits, type Unit } from './units.js';

interface Standing {
  verdict?: Verdict;
  reason?: string;
  /** It was decided, but has changed since, so the decision no longer counts. */
  stale?: true;
  /** Adopted or adapted, and shown to be. */
  verified: boolean;
  /** What an adoption still lacks. */
  gaps: string[];
}

export type AuditedUnit = Omit<Unit, 'files'> & Standing & { files: number; assessed: boolean };
export type Shares = Record<'units' | 'files' | 'bytes', Share>;

export interface SourceAudit {
  /** Whether there is something to audit, all of it is assessed and decided, and every adoption is verified. */
  complete: boolean;
  /** Each is a share of all the units. */
  assessed: Shares;
  decided: Shares;
  verifiedAdopted: Shares;
  units: AuditedUnit[];
  /** The last shortlist and its strong overflow. */
  skills: (ListedSkill & Standing)[];
}

function sharesOf(all: readonly AuditedUnit[], counts: (unit: AuditedUnit) => unknown): Shares {
  const share = (weigh: (unit: AuditedUnit) => number): Share =>
    shareOf(sum(all.filter(counts).map(weigh)), sum(all.map(weigh)));
  return { units: share(() => 1), files: share(({ files }) => files), bytes: share(({ bytes }) => bytes) };
}

/** Where every unit and listed skill stands, judged against the files as they are now. It writes nothing. */
export function auditSources(context: Context, workspace: Workspace): SourceAudit {
  const { isAssessed, decisionOn, wasEverDecided } = readHistory(context, workspace);
  const gapsOf = proofChecker(context, workspace);
  const standingOf = (subject: Pick<Unit, 'id' | 'path' | 'digest' | 'hasCode'>, isWhole = true): Standing => {
    const decision = decisionOn(subject);
    if (!decision) return { stale: wasEverDecided(subject) || undefined, verified: false, gaps: [] };
    const { verdict, reason, proof } = decision;
    const isTakenUp = verdict === 'adopt' || verdict === 'adapt';
    const gaps = isTakenUp
      ? [...(isWhole ? [] : ['a file of the source cannot be read']), ...gapsOf(proof, subject.hasCode)]
      : [];
    return { verdict, reason, verified: isTakenUp && gaps.length === 0, gaps };
  };
  const units = readUnits(context, workspace).map((unit) => ({
    ...unit,
    files: unit.files.length,
    assessed: isAssessed(unit),
    ...standingOf(
      unit,
      unit.files.every(({ sha256 }) => sha256),
    ),
  }));
  const skills = skillsToDecide(context, workspace).map((skill) => ({ ...skill, ...standingOf(skill) }));
  const all = [...units, ...skills];
  return {
    complete:
      all.length > 0 &&
      units.every((unit) => unit.assessed) &&
      all.every((one) => one.verdict && one.gaps.length === 0),
    assessed: sharesOf(units, (unit) => unit.assessed),
    decided: sharesOf(units, (unit) => unit.verdict),
    verifiedAdopted: sharesOf(units, (unit) => unit.verified),
    units,
    skills,
  };
}
