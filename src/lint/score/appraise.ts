import path from 'node:path';
import type { Stamped } from '../../files/stamp-many.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { openRouter, type Router } from '../../routing/router.js';
import { readDocument } from '../../skill/document.js';
import type { Context, Progress } from '../../store/context.js';
import { rounded } from '../../text/tally.js';
import { judgeFolder } from '../folder.js';
import type { Finding } from '../rule.js';
import { triggerCoverage } from './coverage.js';
import type { Criterion, Material } from './criterion.js';
import { descriptionQuality, reusability, structure, testability } from './form.js';
import { errorHandling, examples, fallbacks, workflowClarity } from './instructions.js';
import { promptsOf } from './prompts.js';
import { substanceOfBody, substanceOfDescription } from './substance.js';

interface Dimension {
  id: string;
  /** From 0 to 10. */
  score: number;
  weight: number;
  evidence: string[];
  /** The edit that would gain the most here. Absent at full marks. */
  next?: string;
}

export interface Score {
  skill: { id: string; name: string; path: string };
  /** The weighted mean of the dimensions. */
  overall: number;
  verdict: 'good' | 'needs work';
  dimensions: Dimension[];
  /** The edit that would gain the most overall. */
  next?: string;
  /** Lint's errors. How the YAML is spelled changes no score, so these are told apart. */
  errors: Finding[];
  note: string;
}

const GOOD = 7;
const NOTE = 'This is a static estimate from the text. `skillwright eval` is the proof.';
const tenths = (value: number): number => rounded(value, 1);
const lossOf = ({ points, met }: Criterion): number => (points < 0 ? -points * met : points * (1 - met));

function dimensionOf(id: string, weight: number, criteria: readonly Criterion[]): Dimension & { gain: number } {
  const [worst] = criteria.toSorted((a, b) => lossOf(b) - lossOf(a));
  const gain = worst ? lossOf(worst) * weight : 0;
  const score = tenths(
    Math.max(
      0,
      criteria.reduce((sum, { points, met }) => sum + points * met, 0),
    ),
  );
  return {
    id,
    score,
    weight,
    evidence: criteria.map(({ evidence }) => evidence).filter(Boolean),
    next: gain > 0 ? worst?.advice : undefined,
    gain,
  };
}

/** Whether a skill is chosen and whether it can be followed count double. */
function dimensionsOf(material: Material, router: Router): ReturnType<typeof dimensionOf>[] {
  return [
    dimensionOf('trigger-coverage', 2, triggerCoverage(material, router)),
    dimensionOf('workflow-clarity', 2, workflowClarity(material)),
    dimensionOf('fallbacks', 1, fallbacks(material)),
    dimensionOf('description', 2, descriptionQuality(material)),
    dimensionOf('examples', 1, examples(material)),
    dimensionOf('error-handling', 1, errorHandling(material)),
    dimensionOf('structure', 1, structure(material)),
    dimensionOf('testability', 1, testability(material)),
    dimensionOf('reusability', 1, reusability(material)),
  ];
}

/** Works out a score. `stamped` is what it rests on in the skill's folder, and is absent where that cannot be told. */
export async function appraise(
  context: Context,
  library: Library,
  skill: Skill,
  progress?: Progress,
): Promise<{ value: Score; stamped?: Stamped[] }> {
  const { findings = [], stamped } = skill.kind === 'skill' ? await judgeFolder(context, path.dirname(skill.path)) : {};
  const document = readDocument(skill.path);
  const description = substanceOfDescription(skill.description);
  const material = {
    skill,
    document,
    findings,
    description,
    prompts: promptsOf(skill),
    ...substanceOfBody(document.body),
  };
  const router = await openRouter(context, { progress, library });
  try {
    const dimensions = dimensionsOf(material, router);
    const total = (part: (dimension: Dimension) => number): number =>
      dimensions.reduce((sum, one) => sum + part(one), 0);
    const overall = tenths(total(({ score, weight }) => score * weight) / total(({ weight }) => weight));
    const value: Score = {
      skill: { id: skill.id, name: skill.name, path: skill.path },
      overall,
      verdict: overall >= GOOD ? 'good' : 'needs work',
      dimensions: dimensions.map(({ gain: _, ...dimension }) => dimension),
      next: dimensions.toSorted((a, b) => b.gain - a.gain)[0]?.next,
      errors: findings.filter(({ severity }) => severity === 'error'),
      note: NOTE,
    };
    return { value, stamped };
  } finally {
    router.close();
  }
}
