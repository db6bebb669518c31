import { readLedger } from '../../ledger/read.js';
import type { Workspace } from '../../workspace/workspace.js';

export const VERDICTS = ['adopt', 'adapt', 'reject', 'defer'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface HashedFile {
  path: string;
  sha256: string;
}

/** What shows that a unit was really taken up. */
export interface Proof {
  /** A trial of the source's idea or code. */
  poc?: HashedFile;
  /** What shows that its licence and its platform suit the skill. */
  compatibility?: HashedFile;
  /** Where it now lies in the skill. */
  implementation?: HashedFile;
  /** The name of the test whose latest receipt must have passed. */
  test?: string;
}

export interface Decision {
  verdict: Verdict;
  reason: string;
  proof: Proof;
  /** Of the unit or skill, when it was decided. */
  digest: string;
}

/** The two events name many subjects at once, each by its id, with the digest that it had. */
export interface Subjects {
  subjects: Record<string, string>;
}

export const ASSESSED = 'source.assessed';
export const DECIDED = 'source.decided';

/** By id: the digest under which each unit was last assessed, and the last decision on each unit or skill. */
export function readHistory({ folder }: Workspace): {
  assessed: Map<string, string>;
  decisions: Map<string, Decision>;
} {
  const assessed = new Map<string, string>();
  const decisions = new Map<string, Decision>();
  for (const { type, data } of readLedger<Subjects & Omit<Decision, 'digest'>>(folder, 'source.')) {
    const { subjects = {}, ...decision } = data;
    for (const [id, digest] of Object.entries(subjects)) {
      if (type === ASSESSED) assessed.set(id, digest);
      if (type === DECIDED) decisions.set(id, { ...decision, digest });
    }
  }
  return { assessed, decisions };
}

export function subjectsOf(items: readonly { id: string; digest: string }[]): Subjects {
  return { subjects: Object.fromEntries(items.map(({ id, digest }) => [id, digest])) };
}
