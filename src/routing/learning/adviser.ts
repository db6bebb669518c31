// What this user's earlier prompts say about a new one.
import { count } from '../../text/format.js';
import { type Entry, nameLabel } from '../index/entry.js';
import type { Adviser } from '../ranker/advice.js';
import type { Opinion } from '../ranker/candidates.js';
import { Search, type WeighedTerm } from '../ranker/search.js';
import type { Segment } from '../ranker/segment.js';
import type { IndexedExample, Verdict } from './example.js';
import { unitTerms } from './likeness.js';

/** docs/learning.md says what each does. Likeness runs from 0 to 1. */
export const LEARNING = {
  neighbours: 12,
  leastLikeness: 0.1,
  /** From this likeness on, two prompts are of the same kind. */
  sameKind: 0.5,
  chosen: 1,
  /** An agent tends to load what it is offered, so that says little. */
  taken: 0.3,
  mostTaken: 0.1,
  /** How many offers may be ignored before the skill fades, and how much each further one takes. */
  ignoredFreely: 2,
  fading: 0.25,
};

type Neighbour = IndexedExample & { likeness: number };

function neighboursOf(examples: readonly Segment<IndexedExample>[], terms: readonly WeighedTerm[]): Neighbour[] {
  const search = new Search(examples);
  const asked = unitTerms(terms).map((term) => ({ ...term, ...search.lookUp(term.key) }));
  const neighbours: Neighbour[] = [];
  for (const { segment, document, score } of search.hits(asked, LEARNING.neighbours)) {
    if (score < LEARNING.leastLikeness || neighbours.length >= 2 * LEARNING.neighbours) break;
    const [example] = (examples[segment] as Segment<IndexedExample>).record(document);
    neighbours.push({ ...example, likeness: Math.min(1, score) });
  }
  return neighbours;
}

/** What the user said outright settles it. The likest word counts, and of two such the later. */
function statedOpinion(neighbours: readonly Neighbour[]): Opinion | undefined {
  const [said] = neighbours
    .filter(({ verdict, likeness }) => (verdict === 'right' || verdict === 'wrong') && likeness >= LEARNING.sameKind)
    .sort((a, b) => b.likeness - a.likeness || b.at - a.at);
  if (said?.verdict === 'wrong') return { bonus: 0, doubt: 1 };
  return (
    said && { bonus: 1.5 + said.likeness, confidence: 0.9, why: 'learned: you said it is right for such a prompt' }
  );
}

/** The neighbours are those of one skill, the likest first. */
function observedOpinion(neighbours: readonly Neighbour[]): Opinion | undefined {
  const of = (...verdicts: Verdict[]): Neighbour[] => neighbours.filter(({ verdict }) => verdicts.includes(verdict));
  const times = (list: readonly Neighbour[]): number => list.reduce((sum, neighbour) => sum + neighbour.times, 0);
  // Each further example counts for less, so that a much used skill does not crowd out the others.
  const pull = (list: readonly Neighbour[]): number =>
    list.reduce((sum, { likeness }, place) => sum + (likeness - LEARNING.leastLikeness) / (place + 1), 0);
  const isAlike = ({ likeness }: Neighbour): boolean => likeness >= LEARNING.sameKind;
  const [chosen, used] = [of('right', 'chosen'), of('right', 'chosen', 'taken')];
  const lastUse = Math.max(0, ...used.filter(isAlike).map(({ at }) => at));
  const ignored = times(of('ignored').filter((neighbour) => isAlike(neighbour) && neighbour.at > lastUse));
  if (ignored > LEARNING.ignoredFreely) {
    const doubt = Math.min(0.9, LEARNING.fading * (ignored - LEARNING.ignoredFreely));
    return { bonus: -doubt / 2, doubt, why: `learned: ignored for ${count(ignored, 'such prompt')}` };
  }
  if (used.length === 0) return undefined;
  return {
    bonus: LEARNING.chosen * pull(chosen) + Math.min(LEARNING.mostTaken, LEARNING.taken * pull(of('taken'))),
    confidence: chosen.find(isAlike)?.likeness,
    why: `learned: used for ${count(times(used), 'similar prompt')}`,
  };
}

export function learnedAdviser(
  library: readonly Segment<Entry>[],
  examples: readonly Segment<IndexedExample>[],
): Adviser<Entry> {
  return (terms) => {
    const neighbours = examples.length > 0 ? neighboursOf(examples, terms) : [];
    if (neighbours.length === 0) return undefined;
    const opinions = new Map<string, Opinion | undefined>();
    for (const { skill } of neighbours) {
      if (opinions.has(skill)) continue;
      const own = neighbours.filter((neighbour) => neighbour.skill === skill);
      opinions.set(skill, statedOpinion(own) ?? observedOpinion(own));
    }
    const nominees = [...opinions]
      .filter(([, opinion]) => opinion && (opinion.bonus > LEARNING.mostTaken || opinion.doubt))
      .flatMap(([name]) =>
        library.flatMap((one, segment) => one.labelled(nameLabel(name)).map((document) => ({ segment, document }))),
      );
    return { nominees, opinionOf: ({ item }) => opinions.get(item.skill?.name ?? '') };
  };
}
