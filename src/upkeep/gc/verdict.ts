import type { Skill } from '../../library/skill.js';

/**
 * Only `retire` leads to a change. `unused` is the same finding about a skill that is the user's own.
 * `uncovered` means that nothing is concluded. The others are reasons to keep it.
 */
export type Verdict =
  'retire' | 'unused' | 'uncovered' | 'used' | 'young' | 'pinned' | 'protected' | 'referenced' | 'rejected';

export interface Finding {
  skill: Skill;
  verdict: Verdict;
  /** A sentence for people. */
  reason: string;
  /** ISO 8601. */
  generatedAt: string | null;
  lastUsed: string | null;
}
