// What is known besides the documents' words, such as a user's past choices, comes into a ranking as advice.
import { type Candidate, inOrder, type Judge, type Opinion, secondPass } from './candidates.js';
import { scoreOn } from './evidence.js';
import { judgeCandidates, type Reading } from './reading.js';
import type { Place } from './scores.js';
import type { Search } from './search.js';
import type { Segment } from './segment.js';

export interface Advice<Item> {
  /** Documents to look at, whether or not their words are among the best. */
  nominees: readonly Place[];
  opinionOf: (candidate: Candidate<Item>) => Opinion | undefined;
}

export type Adviser<Item> = (byWords: Reading<Item>) => Advice<Item> | undefined;

/** Stands in for the best score where no document has much to do with the prompt's words. */
const LEAST_SCALE = 1;
/** Words alone never rule a fit out. */
const LEAST_CONFIDENCE = 0.005;

function withNominees<Item>(
  search: Search<Item>,
  { terms, candidates }: Reading<Item>,
  judge: Judge<Item>,
  nominees: readonly Place[],
): Candidate<Item>[] {
  const rescore = secondPass(terms, Math.max(0, ...candidates.map(({ firstScore }) => firstScore)));
  const textOf = ({ segment, document }: Place): number =>
    (search.segments[segment] as Segment<Item>).fingerprint(document);
  const all = [...candidates];
  const texts = new Set(all.map(textOf));
  for (const place of nominees) {
    if (texts.has(textOf(place))) continue;
    const record = (search.segments[place.segment] as Segment<Item>).record(place.document);
    if (!judge.allows(record[0])) continue;
    texts.add(textOf(place));
    all.push(rescore({ ...place, score: scoreOn(place, terms) }, record));
  }
  return all;
}

const isRefused = ({ opinions }: Candidate<unknown>): boolean => opinions.some(({ doubt }) => doubt === 1);

/** The reading with the advisers' nominees added and their opinions counted. */
export function takeAdvice<Item>(
  search: Search<Item>,
  reading: Reading<Item>,
  judge: Judge<Item>,
  advisers: readonly Adviser<Item>[],
): Reading<Item> {
  const advice = advisers.flatMap((adviser) => adviser(reading) ?? []);
  if (advice.length === 0) return reading;
  const nominees = advice.flatMap((one) => one.nominees);
  const heard = withNominees(search, reading, judge, nominees);
  for (const candidate of heard) candidate.opinions = advice.flatMap((one) => one.opinionOf(candidate) ?? []);

  const left = reading.candidates.filter((candidate) => !isRefused(candidate));
  const byWords = left.length < reading.candidates.length ? judgeCandidates(search, reading.terms, left) : reading;
  const scale = Math.max(LEAST_SCALE, reading.candidates[0]?.score ?? 0);
  const advised = heard
    .filter((candidate) => !isRefused(candidate))
    .map((candidate) => ({
      ...candidate,
      score: candidate.opinions.reduce((sum, { bonus }) => sum + bonus * scale, candidate.score),
    }));
  const candidates = inOrder(judge, advised);
  const opinions = candidates[0]?.opinions ?? [];
  const shift = Math.exp(opinions.reduce((sum, { odds = 0 }) => sum + odds, 0));
  const odds = (shift * Math.max(LEAST_CONFIDENCE, byWords.confidence)) / (1 - byWords.confidence);
  const surest = Math.max(1 / (1 + 1 / odds), ...opinions.map((opinion) => opinion.confidence ?? 0));
  const confidence = opinions.reduce((kept, { doubt = 0 }) => kept * (1 - doubt), surest);
  const doubted = heard
    .filter((one) => one.opinions.some(({ doubt }) => doubt))
    .map(({ item }) => judge.identity(item));
  return { ...byWords, candidates, confidence, doubted };
}
