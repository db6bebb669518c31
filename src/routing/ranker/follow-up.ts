import type { Judge } from './candidates.js';
import { matchTerms, scoreOn } from './evidence.js';
import { storedTerms } from './query.js';
import { type Reading, read } from './reading.js';
import { type Search, weightOf } from './search.js';
import { WEIGHTS } from './weights.js';

/**
 * Reads a short prompt again beside the conversation's last task. That reading stands only if its best document also
 * answers the prompt's own words, so that neither thanks nor a change of subject brings the last task's skill back.
 */
export function inContext<Item>(
  search: Search<Item>,
  alone: Reading<Item>,
  lastTask: readonly string[],
  judge: Judge<Item>,
  shortlist: number,
): Reading<Item> {
  const own = alone.terms.filter(({ kind, register }) => kind !== 'pair' && register !== 'chat');
  const words = own.filter(({ kind, frequency }) => kind === 'word' || frequency > 0);
  const earlier = search.weigh(storedTerms(lastTask)).filter(({ key }) => !own.some((term) => term.key === key));
  const share = WEIGHTS.lastTask * (1 - words.length / WEIGHTS.followUpWords);
  if (share <= 0 || words.length === 0 || earlier.length === 0) return alone;

  const context = earlier.map((term) => ({
    ...term,
    weight: term.weight * share,
    spelling: `${term.spelling} (earlier)`,
  }));
  const together = read(search, [...alone.terms, ...context], judge, shortlist);
  const [best] = together.candidates;
  if (!best) return alone;
  const answered = matchTerms(best, words).flatMap(({ term, strength }) => (strength > 0 ? [term] : []));
  const isOutdone =
    alone.confidence >= WEIGHTS.confidence &&
    scoreOn(best, alone.terms) < WEIGHTS.followUpLead * (alone.candidates[0]?.score ?? 0);
  if (isOutdone || weightOf(answered) < WEIGHTS.followUpAnswered * weightOf(words)) return alone;
  return { ...together, confidence: Math.max(alone.confidence, together.confidence) };
}
