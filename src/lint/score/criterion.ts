import type { Skill } from '../../library/skill.js';
import type { SkillDocument } from '../../skill/document.js';
import type { Finding } from '../rule.js';
import type { Prompts } from './prompts.js';
import type { Substance } from './substance.js';

/** All that a skill is scored on. */
export interface Material extends Substance {
  skill: Skill;
  document: SkillDocument;
  /** Without its padding. */
  description: string;
  prompts: Prompts;
  findings: readonly Finding[];
}

/** One thing that earns points. Those of a dimension add up to ten; one with negative points can only lose some. */
export interface Criterion {
  points: number;
  /** From 0 to 1. */
  met: number;
  /** What was found. */
  evidence: string;
  /** The edit that would earn the rest. */
  advice: string;
}

export function criterion(points: number, met: number | boolean, evidence: string, advice: string): Criterion {
  return { points, met: Math.max(0, Math.min(1, Number(met))), evidence, advice };
}
