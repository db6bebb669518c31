/** The ranker's constants. docs/ranking.md says what each does and how they were chosen. */
export const WEIGHTS = {
  // What one occurrence of a term counts for, in each part of a document.
  name: 9,
  description: 7,
  exclusion: 1.2,
  tag: 2,
  prose: 0.7,
  code: 0.1,
  /** Added to `prose` at the start of the body, and halved after `openingTerms`. */
  opening: 1.8,
  openingTerms: 250,

  // BM25's k1 and b. The usual lengths are fixed, so that a document's scores never depend on its neighbours.
  wordSaturation: 11,
  pairSaturation: 13,
  nameLength: { usual: 2.5, effect: 0.6 },
  descriptionLength: { usual: 40, effect: 0.15 },
  bodyLength: { usual: 800, effect: 0.35 },
  /** A pair of words that counts for less than this in a document is not stored. */
  leastPair: 1.5,
  /** The English for a Chinese term of the document. */
  translatedDocument: 0.5,

  // The prompt's side.
  pair: 0.6,
  ideographPair: 0.7,
  translation: 1.2,
  fileEnding: 0.7,
  /** The word that a misspelt one probably is. */
  corrected: 0.8,
  /** Code and logs weigh this much beside a request of this many words, and more beside a shorter one. */
  pasted: 0.3,
  requestWords: 4,
  rarityPower: 0.7,
  /** A term this far into the prompt weighs half. */
  promptTerms: 36,
  /** The last terms weigh this much again, and half of it this far from the end. */
  ending: 0.75,
  endingTerms: 12,
  /** A word of small talk. */
  chat: 0.6,

  // The second pass, over the best few.
  /** For having all of the prompt's words, however faintly, as a share of the best score. */
  breadth: 0.45,
  nameBonus: 0.25,
  subjectPenalty: 0.2,
  subjectSaturation: 45,
  /** For a name, or a description, that has a word of the project's stack, as a share of the best score. */
  stackInName: 0.15,
  stackInDescription: 0.08,

  // A follow-up. The last task's words weigh this much beside a prompt of no words, and nothing beside one this long.
  lastTask: 0.6,
  followUpWords: 10,
  /** The share of the follow-up's own weight that a document must have, and of the best score for it alone. */
  followUpAnswered: 0.6,
  followUpLead: 0.35,

  // What is offered.
  confidence: 0.4,
  /** The share of the best score from which another is offered beside it. */
  companion: 0.58,
  /** For a part of a prompt that gets an offer anyway, and for one that would be the only reason to speak. */
  partConfidence: { beside: 0.45, alone: 0.8 },
  partServed: 0.3,
  partLead: 0.4,
};
