import type { Adviser } from './advice.js';
import { IN_HEAD } from './posting.js';
import { storedTerms } from './query.js';
import { impactIn, type Segment } from './segment.js';
import { WEIGHTS } from './weights.js';

/** Of documents that fit about as well, prefers one that is about the project's own languages and frameworks. */
export function tieBreaker<Item>(segments: readonly Segment<Item>[], stack: readonly string[]): Adviser<Item> {
  return ({ terms }) => {
    if (stack.length === 0) return undefined;
    // What the prompt itself says has already been counted.
    const unsaid = storedTerms(stack)
      .filter(({ key }) => !terms.some((term) => term.key === key))
      .map(({ key, word }) => ({ key, word, postings: segments.map((segment) => segment.postings(key)) }));
    return {
      nominees: [],
      opinionOf({ name, segment, document }) {
        const named = unsaid.find(({ key }) => name.some((entry) => entry[0] === key));
        const found =
          named ?? unsaid.find(({ postings }) => impactIn(postings[segment] as Uint8Array, document) & IN_HEAD);
        const bonus = named ? WEIGHTS.stackInName : WEIGHTS.stackInDescription;
        return found && { bonus, why: `project: ${found.word}` };
      },
    };
  };
}
