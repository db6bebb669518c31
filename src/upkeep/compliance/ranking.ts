import type { OpenIndex } from '../../routing/index/snapshot.js';
import { exampleAdditions } from '../../routing/learning/compile.js';
import { listLearned } from '../../routing/learning/examples.js';
import { indexInMemory } from '../../routing/ranker/segment-builder.js';
import { type RouteOptions, rankSkills } from '../../routing/route.js';
import type { Context } from '../../store/context.js';
import { outOfReachTest } from '../usage/reach.js';

export interface Ranks {
  confidence: number;
  /** Best first. */
  matches: { id: string; name: string; score: number; offered: boolean }[];
}

export type Ranker = (prompt: string, project: string, options: RouteOptions) => Ranks;

/**
 * Ranks by the skills' words and what the user has said outright. What the router learned from use is left out:
 * it comes from the very transcripts under audit, and would make every skill that was loaded look right.
 */
export function impartialRanker(context: Context, index: OpenIndex): Ranker {
  const stated = listLearned(context).filter(({ verdict }) => verdict === 'right' || verdict === 'wrong');
  const impartial = { ...index, examples: indexInMemory(exampleAdditions(index.segments, stated)) };
  const isOutOfReach = outOfReachTest(context);
  return (prompt, project, options) => {
    const { confidence, matches } = rankSkills(impartial, prompt, options, ({ scope }) => isOutOfReach(scope, project));
    return {
      confidence,
      matches: matches.map(({ item: { skill }, score, offered }) => ({
        id: skill.id,
        name: skill.name,
        score,
        offered,
      })),
    };
  };
}
