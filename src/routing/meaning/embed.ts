// The work done at index time: a vector for each skill, and one for each word, from which the hook makes a prompt's.
import fs from 'node:fs';
import type { Context, Progress } from '../../store/context.js';
import { mean } from '../../text/tally.js';
import type { Entry } from '../index/entry.js';
import { splitExclusions } from '../ranker/exclusions.js';
import { storedTerms } from '../ranker/query.js';
import { Search } from '../ranker/search.js';
import { INITIALS, type Segment } from '../ranker/segment.js';
import { openEncoder } from './encoder.js';
import { indexMentions } from './mentions.js';
import type { Model } from './model.js';
import { cosine, normalised, quantised } from './similarity.js';
import { commonTableFile, segmentTableFile, VectorTable } from './table.js';
import { type TableContent, writeTable } from './table-store.js';
import { VectorStore } from './vector-store.js';

const MAX_COMMON_WORDS = 8000;
const MAX_WORDS_PER_SEGMENT = 4000;
/** How many of the common words show what all words share. */
const CENTRE_SAMPLE = 1000;
/** A long description drowns the name, which says best what sets a skill apart. So the name's own vector has this share. */
const NAME_SHARE = 0.25;
/** These have nothing to do with each other, so their cosines show where the model's scale begins. */
const UNRELATED = [
  'Restore last night’s backup of the database.',
  'Suggest a seating plan for a wedding.',
  'Calibrate the telescope before the next observation.',
  'Appeal against a parking fine.',
  'Transpose this melody for clarinet.',
  'Estimate the yield of a wheat field.',
];

const nameOf = ({ skill }: Entry): string => skill?.name.replace(/[-_:]/g, ' ') ?? '';
const textOf = (entry: Entry): string => `${nameOf(entry)}: ${splitExclusions(entry.skill?.description ?? '').purpose}`;

async function skillVectors(store: VectorStore, entries: readonly Entry[]): Promise<Int8Array[]> {
  const wholes = await store.vectorsOf(entries.map(textOf), 'Embedding skills');
  const names = await store.vectorsOf(entries.map(nameOf), 'Embedding the skills’ names');
  return wholes.map((whole, place) => {
    const name = names[place] as Float32Array;
    return quantised(normalised(whole.map((value, cell) => value + NAME_SHARE * ((name[cell] as number) - value))));
  });
}

/** The first word of each stem, by its term's key. */
function byStem(words: readonly string[]): Map<number, string> {
  const found = new Map<number, string>();
  for (const { key, word } of storedTerms(words)) if (!found.has(key)) found.set(key, word);
  return found;
}

function ownWords(segment: Segment<Entry>, common: ReadonlyMap<number, string>): [number, string][] {
  const search = new Search([segment]);
  return [...byStem(Array.from(INITIALS, (initial) => segment.words(initial)))]
    .filter(([key]) => !common.has(key))
    .sort((a, b) => search.lookUp(b[0]).frequency - search.lookUp(a[0]).frequency)
    .slice(0, MAX_WORDS_PER_SEGMENT);
}

async function baselineOf(store: VectorStore): Promise<number> {
  const vectors = (await store.vectorsOf(UNRELATED, 'Starting the model')).map(quantised);
  return mean(vectors.flatMap((vector, place) => vectors.slice(0, place).map((other) => cosine(vector, other))));
}

function isWritten(file: string): boolean {
  const table = VectorTable.open(file);
  table?.close();
  return table !== undefined;
}

async function writeTables(
  context: Context,
  model: Model,
  segments: readonly Segment<Entry>[],
  store: VectorStore,
): Promise<void> {
  const baseline = await baselineOf(store);
  const common = new Map([...byStem((await openEncoder(model)).words())].slice(0, MAX_COMMON_WORDS));
  const sample = await store.vectorsOf([...common.values()].slice(0, CENTRE_SAMPLE), 'Embedding common words');
  // Alone, all words lie close together. What sets one apart is its meaning.
  const centre = (sample[0] as Float32Array).map((_, place) => mean(sample.map((vector) => vector[place] as number)));
  const contentOf = async (entries: Entry[], words: [number, string][], label: string): Promise<TableContent> => {
    const documents = await skillVectors(store, entries);
    const vectors = await store.vectorsOf(
      words.map(([, word]) => word),
      label,
    );
    const rows = vectors.map((vector) => quantised(vector.map((value, place) => value - (centre[place] as number))));
    const keyed = new Map(words.map(([key], place) => [key, rows[place] as Int8Array]));
    return { width: centre.length, baseline, documents, words: keyed, mentions: indexMentions(entries) };
  };

  const commonFile = commonTableFile(context, model.key);
  if (!isWritten(commonFile)) writeTable(commonFile, await contentOf([], [...common], 'Embedding common words'));
  for (const segment of segments) {
    const file = segmentTableFile(segment, model.key);
    if (!file || isWritten(file)) continue;
    const entries = Array.from({ length: segment.size }, (_, document) => segment.record(document)[0]);
    const content = await contentOf(entries, ownWords(segment, common), 'Embedding the skills’ words');
    // The index may have moved on meanwhile.
    if (fs.existsSync(segment.file ?? '')) writeTable(file, content);
  }
}

/** Writes the tables that the index lacks. The caller holds the lock on embedding. */
export async function embedIndex(
  context: Context,
  model: Model,
  segments: readonly Segment<Entry>[],
  progress?: Progress,
): Promise<void> {
  const store = new VectorStore(context, model, () => openEncoder(model), progress);
  try {
    await writeTables(context, model, segments, store);
  } finally {
    store.close();
  }
}
