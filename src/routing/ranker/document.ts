import { type Term, TermList } from '../../text/analyser.js';
import { forEachTranslation } from '../../text/glossary.js';
import { splitExclusions } from './exclusions.js';
import { IN_HEAD, packImpact, pairKey } from './posting.js';
import { Tally } from './tally.js';
import { WEIGHTS } from './weights.js';

/** Anything that can be ranked: a skill, a catalogue entry, a lesson. */
export interface Document {
  name: string;
  description: string;
  triggers?: readonly string[];
  tags?: readonly string[];
  body?: string;
}

/** What the second pass needs to know of a document. */
export interface Profile {
  /** Each term of the name, and from 0 to 1 how much the body dwells on it. */
  name: [hash: number, emphasis: number][];
  /** Equal for documents that differ only in name, white space or punctuation. */
  fingerprint: number;
}

/** A stretch of the document, whose terms lie in `terms` up to `end`. */
interface Zone {
  end: number;
  kind: 'name' | 'description' | 'exclusion' | 'tag' | 'prose' | 'code';
  /** Its terms are the English for the Chinese ones in another zone. */
  isTranslated: boolean;
}

const IS_PAIR = 2;
/** How much of a Chinese body is also indexed in English. */
const TRANSLATED_BODY_LENGTH = 3000;

// One document is analysed at a time, so all share these.
const tally = new Tally();
const terms = new TermList();

/** The body's prose and fenced code by turns, prose first. */
function splitAtFences(body: string): string[] {
  const blocks: string[] = [];
  let start = 0;
  for (let fence = body.indexOf('```'); fence >= 0; ) {
    const lineEnd = body.indexOf('\n', fence) + 1 || body.length;
    let lineStart = fence;
    while (body[lineStart - 1] === ' ' || body[lineStart - 1] === '\t') lineStart--;
    if (lineStart === 0 || body[lineStart - 1] === '\n') {
      blocks.push(body.slice(start, fence));
      start = lineEnd;
    }
    fence = body.indexOf('```', lineEnd);
  }
  return [...blocks, body.slice(start)];
}

function inEnglish(text: string): string {
  let english = '';
  forEachTranslation(text, (translation) => {
    english += `${translation.english.join('\n')}\n`;
  });
  return english;
}

function readZones({ name, description, triggers = [], tags = [], body = '' }: Document): Zone[] {
  const { purpose, exclusions } = splitExclusions([description, ...triggers].join('\n'));
  const blocks = splitAtFences(body);
  const texts: [Zone['kind'], string, boolean?][] = [
    ['name', name],
    ['description', purpose],
    ['exclusion', exclusions],
    ['tag', tags.join('\n')],
    ...blocks.map((block, place): [Zone['kind'], string] => [place % 2 === 0 ? 'prose' : 'code', block]),
    ['description', inEnglish(`${name}\n${purpose}`), true],
    ['prose', inEnglish(body.slice(0, TRANSLATED_BODY_LENGTH)), true],
  ];
  terms.reset(texts.reduce((sum, [, text]) => sum + text.length, 0));
  return texts.map(([kind, text, isTranslated = false]) => ({ end: terms.append(text).length, kind, isTranslated }));
}

/** What one occurrence counts for in each kind of zone, given how long this document's parts are. */
function zoneWeights(zones: readonly Zone[]): Record<Zone['kind'], number> {
  const lengths = { name: 0, description: 0, exclusion: 0, tag: 0, prose: 0, code: 0 };
  for (const [place, { end, kind, isTranslated }] of zones.entries())
    if (!isTranslated) lengths[kind] += end - (zones[place - 1]?.end ?? 0);
  const scale = (length: number, { usual, effect }: { usual: number; effect: number }): number =>
    1 / (1 - effect + (effect * length) / usual);
  const head = scale(lengths.description + lengths.tag, WEIGHTS.descriptionLength);
  const body = scale(lengths.prose + lengths.code, WEIGHTS.bodyLength);
  return {
    name: WEIGHTS.name * scale(lengths.name, WEIGHTS.nameLength),
    description: WEIGHTS.description * head,
    exclusion: WEIGHTS.exclusion * head,
    tag: WEIGHTS.tag * head,
    prose: body,
    code: WEIGHTS.code * body,
  };
}

function tallyZones(zones: readonly Zone[]): void {
  const weights = zoneWeights(zones);
  const { prose, opening, openingTerms } = WEIGHTS;
  const { hashes, joins } = terms;
  tally.reset(2 * terms.length);
  let place = 0;
  let proseSeen = 0;
  for (const { end, kind, isTranslated } of zones) {
    const weight = weights[kind] * (isTranslated ? WEIGHTS.translatedDocument : 1);
    const mark = kind === 'name' || kind === 'description' || kind === 'tag' ? IN_HEAD : 0;
    const isProse = kind === 'prose' && !isTranslated;
    const hasPairs = kind !== 'code';
    for (; place < end; place++) {
      const hash = hashes[place] as number;
      const amount = isProse ? weight * (prose + opening / (1 + proseSeen++ / openingTerms)) : weight;
      tally.add(hash, amount, mark);
      if (hasPairs && joins[place] === 1) tally.add(pairKey(hashes[place - 1] as number, hash), amount, mark | IS_PAIR);
    }
  }
}

function profileOf(zones: readonly Zone[]): Profile {
  const { hashes, length: termCount } = terms;
  const nameEnd = zones[0]?.end ?? 0;
  const rest = hashes.subarray(nameEnd, termCount);
  const name = [...new Set(hashes.subarray(0, nameEnd))].map((hash): [number, number] => {
    let uses = 0;
    for (let place = rest.indexOf(hash); place >= 0; place = rest.indexOf(hash, place + 1)) uses++;
    return [hash, Math.round((100 * uses) / (uses + WEIGHTS.subjectSaturation)) / 100];
  });
  // Two skills with nothing but a name are not copies of each other.
  let fingerprint = 0;
  for (let place = rest.length > 0 ? nameEnd : 0; place < termCount; place++)
    fingerprint = (Math.imul(fingerprint, 31) + (hashes[place] as number)) | 0;
  return { name, fingerprint };
}

/**
 * Scores every word and pair of words in the document by BM25F, and hands each key with its packed impact to `emit`.
 * The terms of its name and description are added to `vocabulary`.
 */
export function analyseDocument(
  document: Document,
  emit: (key: number, impact: number) => void,
  vocabulary: Set<Term>,
): Profile {
  const zones = readZones(document);
  for (let place = 0, end = zones[1]?.end ?? 0; place < end; place++) vocabulary.add(terms.termAt(place));
  tallyZones(zones);
  const { keys, amounts, marks, size } = tally;
  const { leastPair, pairSaturation, wordSaturation } = WEIGHTS;
  for (let entry = 0; entry < size; entry++) {
    const amount = amounts[entry] as number;
    const mark = marks[entry] as number;
    if (mark === IS_PAIR && amount < leastPair) continue;
    emit(
      keys[entry] as number,
      packImpact(amount / (amount + (mark & IS_PAIR ? pairSaturation : wordSaturation)), mark),
    );
  }
  return profileOf(zones);
}
