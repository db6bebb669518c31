import type { Term } from '../../text/analyser.js';
import { analyseDocument, type Document } from './document.js';
import { POSTING_BYTES, packImpact } from './posting.js';
import {
  INITIALS,
  labelKey,
  Segment,
  type Shape,
  type StoredRecord,
  sectionsOf,
  TERM_HEADER_BYTES,
} from './segment.js';

export interface Addition<Item> {
  /** What a match gives back. It must survive JSON. */
  item: Item;
  /** Without one, the item is stored and never matches. */
  document?: Document;
  /** In place of a document: keys, each with a strength from 0 to 1. */
  strengths?: Iterable<readonly [key: number, strength: number]>;
  /** The caller's name for this version of it. */
  key?: number;
  labels?: readonly string[];
}

export interface BuiltSegment {
  bytes: Buffer;
  shape: Shape;
}

/** Bounds on one segment, which keep its numbers in 16 bits and its building within about 300 MB. */
const MAX_DOCUMENTS = 32_768;
const MAX_POSTINGS = 12_000_000;
const TERMS_PER_BUCKET = 8;
const RADIX_BITS = 11;

/** One stable counting pass over eleven bits of the keys. Pairs are a key and its payload, side by side. */
function sortPass(from: Int32Array, to: Int32Array, shift: number): void {
  const mask = (1 << RADIX_BITS) - 1;
  const next = new Int32Array(mask + 2);
  for (let place = 0; place < from.length; place += 2) {
    const digit = (((from[place] as number) >>> shift) & mask) + 1;
    next[digit] = (next[digit] as number) + 2;
  }
  for (let digit = 1; digit <= mask; digit++) next[digit] = (next[digit] as number) + (next[digit - 1] as number);
  for (let place = 0; place < from.length; place += 2) {
    const key = from[place] as number;
    const digit = (key >>> shift) & mask;
    const target = next[digit] as number;
    next[digit] = target + 2;
    to[target] = key;
    to[target + 1] = from[place + 1] as number;
  }
}

function sortByKey(pairs: Int32Array): Int32Array {
  const spare = new Int32Array(pairs.length);
  sortPass(pairs, spare, 0);
  sortPass(spare, pairs, RADIX_BITS);
  sortPass(pairs, spare, 2 * RADIX_BITS);
  return spare;
}

function countKeys(sorted: Int32Array): number {
  let count = 0;
  for (let place = 0; place < sorted.length; place += 2)
    if (place === 0 || sorted[place] !== sorted[place - 2]) count++;
  return count;
}

/** Writes the buckets from `offset` on, and the directory that points to them. */
function writeBuckets(view: DataView, sorted: Int32Array, shape: Shape, start: number): void {
  const { directory } = sectionsOf(shape);
  let offset = start;
  let bucket = 0;
  for (let place = 0; place < sorted.length; ) {
    const key = sorted[place] as number;
    for (; bucket <= key >>> (32 - shape.bucketBits); bucket++) view.setUint32(directory + 4 * bucket, offset, true);
    const header = offset;
    offset += TERM_HEADER_BYTES;
    for (; place < sorted.length && sorted[place] === key; place += 2, offset += POSTING_BYTES) {
      const payload = sorted[place + 1] as number;
      view.setUint16(offset, payload >>> 8, true);
      view.setUint8(offset + 2, payload);
    }
    view.setInt32(header, key, true);
    view.setUint16(header + 4, (offset - header - TERM_HEADER_BYTES) / POSTING_BYTES, true);
  }
  for (; bucket <= 2 ** shape.bucketBits; bucket++) view.setUint32(directory + 4 * bucket, offset, true);
}

function wordLists(vocabulary: ReadonlySet<Term>): Buffer[] {
  const lists = Array.from(INITIALS, () => new Set<string>());
  for (const { word } of vocabulary) lists[INITIALS.indexOf(word.charAt(0))]?.add(word);
  return lists.map((words) => Buffer.from([...words].join('\n')));
}

class SegmentBuilder<Item> {
  private readonly keys: number[] = [];
  private readonly fingerprints: number[] = [];
  private readonly records: Buffer[] = [];
  private readonly vocabulary = new Set<Term>();
  private pairs = new Int32Array(1 << 16);
  private length = 0;

  get size(): number {
    return this.records.length;
  }

  get isFull(): boolean {
    return this.size >= MAX_DOCUMENTS || this.length >= 2 * MAX_POSTINGS;
  }

  private readonly emit = (key: number, impact: number): void => {
    if (this.length === this.pairs.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.pairs);
      this.pairs = grown;
    }
    this.pairs[this.length++] = key;
    this.pairs[this.length++] = (this.records.length << 8) | impact;
  };

  add({ item, document, strengths = [], key = 0, labels = [] }: Addition<Item>): void {
    const profile = document && analyseDocument(document, this.emit, this.vocabulary);
    for (const [term, strength] of strengths) this.emit(term, packImpact(strength, 0));
    for (const label of new Set(labels)) this.emit(labelKey(label), 0);
    this.keys.push(key);
    this.fingerprints.push(profile?.fingerprint ?? 0);
    this.records.push(Buffer.from(JSON.stringify([item, profile?.name ?? []] satisfies StoredRecord<Item>)));
  }

  finish(): BuiltSegment {
    const sorted = sortByKey(this.pairs.subarray(0, this.length));
    const terms = countKeys(sorted);
    const layout = {
      documents: this.size,
      bucketBits: Math.max(1, Math.ceil(Math.log2(1 + terms / TERMS_PER_BUCKET))),
    };
    const sections = sectionsOf(layout);
    const records = [...this.records, ...wordLists(this.vocabulary)];
    const recordBytes = records.reduce((sum, record) => sum + record.length, 0);
    const bytes = Buffer.alloc(
      sections.records + recordBytes + terms * TERM_HEADER_BYTES + (sorted.length / 2) * POSTING_BYTES,
    );
    const shape = { ...layout, length: bytes.length };
    let offset = sections.records;
    bytes.writeUInt32LE(offset, sections.recordEnds);
    for (const [place, record] of records.entries()) {
      offset += record.copy(bytes, offset);
      bytes.writeUInt32LE(offset, sections.recordEnds + 4 * (place + 1));
    }
    for (let document = 0; document < this.size; document++) {
      bytes.writeDoubleLE(this.keys[document] as number, 8 * document);
      bytes.writeInt32LE(this.fingerprints[document] as number, sections.fingerprints + 4 * document);
    }
    writeBuckets(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), sorted, shape, offset);
    return { bytes, shape };
  }
}

/** Indexes the additions in order, giving each segment as soon as it is full. */
export function* buildSegments<Item>(additions: Iterable<Addition<Item>>): Generator<BuiltSegment> {
  let builder = new SegmentBuilder<Item>();
  for (const addition of additions) {
    builder.add(addition);
    if (!builder.isFull) continue;
    yield builder.finish();
    builder = new SegmentBuilder();
  }
  if (builder.size > 0) yield builder.finish();
}

export const openBuilt = <Item>({ bytes, shape }: BuiltSegment): Segment<Item> =>
  new Segment((offset, length) => bytes.subarray(offset, offset + length), shape);

/** An index that lives in memory, for whatever is ranked besides the installed skills. */
export function indexInMemory<Item>(additions: Iterable<Addition<Item>>): Segment<Item>[] {
  return Array.from(buildSegments(additions), openBuilt<Item>);
}
