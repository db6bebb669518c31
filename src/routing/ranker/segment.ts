import { SkillwrightError, systemCode } from '../../store/errors.js';
import { hashText } from '../../text/hash.js';
import type { Profile } from './document.js';
import { POSTING_BYTES } from './posting.js';

/**
 * A segment is an index of a fixed set of documents, in these sections:
 *
 *   keys          Float64 for each document: the caller's name for this version of it
 *   fingerprints  Int32 for each document
 *   recordEnds    Uint32 for each record, after one for the start: offsets of the records
 *   directory     Uint32 for each bucket, and one for the end: offsets of the buckets
 *   records       JSON for each document, then for each initial the words of names and descriptions that begin with it
 *   buckets       for each term whose key begins with the bucket's bits: Int32 key, Uint16 count, postings
 *
 * A query reads only the buckets of its own terms, so its cost does not depend on the size of the rest. It has no time
 * for a checksum, but it refuses an offset, a term or a record that cannot stand where it does.
 */
export interface Shape {
  documents: number;
  bucketBits: number;
  /** In bytes. */
  length: number;
}

export type StoredRecord<Item> = [item: Item, name: Profile['name']];
export type ReadBytes = (offset: number, length: number) => Buffer;

export const TERM_HEADER_BYTES = 6;
export const INITIALS = 'abcdefghijklmnopqrstuvwxyz';

export function sectionsOf({
  documents,
  bucketBits,
}: Omit<Shape, 'length'>): Record<'fingerprints' | 'recordEnds' | 'directory' | 'records', number> {
  const directory = 16 * documents + 4 * (1 + INITIALS.length);
  return {
    fingerprints: 8 * documents,
    recordEnds: 12 * documents,
    directory,
    records: directory + 4 * (2 ** bucketBits + 1),
  };
}

/** The key under which documents are filed for exact lookup. No term can be spelled like this. */
export function labelKey(label: string): number {
  return hashText(`\0${label}`) | 0;
}

const NO_POSTINGS = new Uint8Array(0);
const MAX_RECENT = 1000;

function remember<Value>(recent: Map<number, Value>, key: number, value: Value): Value {
  if (recent.size === MAX_RECENT) recent.clear();
  recent.set(key, value);
  return value;
}

/** Its methods are part of the engine, while a Buffer's must be compiled first. */
const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class Segment<Item> {
  readonly size: number;
  private readonly sections: ReturnType<typeof sectionsOf>;
  private fingerprints?: DataView;
  /** The parts of a prompt, its offer and the next prompts ask for the same again. Nobody may change what is here. */
  private readonly recentRecords = new Map<number, StoredRecord<Item>>();
  private readonly recentPostings = new Map<number, Uint8Array>();

  /** `removed` are the documents that no longer count. `file` is where it is stored, if it is. */
  constructor(
    private readonly read: ReadBytes,
    private readonly shape: Shape,
    readonly removed: readonly number[] = [],
    readonly file?: string,
  ) {
    this.size = shape.documents;
    this.sections = sectionsOf(shape);
  }

  /** The same documents with more of them removed. */
  without(documents: readonly number[]): Segment<Item> {
    return new Segment(this.read, this.shape, [...new Set([...this.removed, ...documents])], this.file);
  }

  /** The postings of a key in the order of their documents, removed ones included. */
  postings(key: number): Uint8Array {
    return this.recentPostings.get(key) ?? remember(this.recentPostings, key, this.readPostings(key));
  }

  private readPostings(key: number): Uint8Array {
    const shift = 32 - this.shape.bucketBits;
    const bucket = this.slice(this.sections.directory + 4 * (key >>> shift));
    const view = viewOf(bucket);
    for (let place = 0; place < bucket.length; ) {
      const start = place + TERM_HEADER_BYTES;
      if (start > bucket.length) throw this.damage();
      const found = view.getInt32(place, true);
      const length = view.getUint16(place + 4, true) * POSTING_BYTES;
      if ((found ^ key) >>> shift || length === 0 || start + length > bucket.length) throw this.damage();
      if (found === key) return new Uint8Array(bucket.buffer, bucket.byteOffset + start, length);
      place = start + length;
    }
    return NO_POSTINGS;
  }

  /** The documents that were added with this label, and rarely another whose key is the same. */
  labelled(label: string): number[] {
    const postings = this.postings(labelKey(label));
    const documents = Array.from({ length: postings.length / POSTING_BYTES }, (_, place) =>
      documentAt(postings, place * POSTING_BYTES),
    );
    return documents.filter((document) => !this.removed.includes(document));
  }

  record(document: number): StoredRecord<Item> {
    let record = this.recentRecords.get(document);
    if (record) return record;
    const text = this.slice(this.sections.recordEnds + 4 * document).toString();
    try {
      record = JSON.parse(text) as StoredRecord<Item>;
    } catch {
      throw this.damage();
    }
    return remember(this.recentRecords, document, record);
  }

  /** The words of names and descriptions that begin with one of `INITIALS`, one to a line. */
  words(initial: string): string {
    return this.slice(this.sections.recordEnds + 4 * (this.size + INITIALS.indexOf(initial))).toString();
  }

  fingerprint(document: number): number {
    this.fingerprints ??= viewOf(this.read(this.sections.fingerprints, 4 * this.size));
    return this.fingerprints.getInt32(4 * document, true);
  }

  keys(): Float64Array {
    return new Float64Array(new Uint8Array(this.read(0, 8 * this.size)).buffer);
  }

  /** The bytes between the two offsets that are stored at `pointer`. */
  private slice(pointer: number): Buffer {
    const bounds = viewOf(this.read(pointer, 8));
    const start = bounds.getUint32(0, true);
    const end = bounds.getUint32(4, true);
    if (start < this.sections.records || end < start || end > this.shape.length) throw this.damage();
    return this.read(start, end - start);
  }

  private damage(): SkillwrightError {
    const hint = 'Delete that file. It is part of a cache, and is made again.';
    return new SkillwrightError({ code: 'index_damaged', kind: 'problem', message: `${this.file} is damaged.`, hint });
  }
}

/** Whether a damaged segment may be behind the error. Damage that passes for sound bytes fails in any way. */
export const mayBeDamage = (error: unknown): boolean =>
  error instanceof SkillwrightError ? error.code === 'index_damaged' : !systemCode(error);

/** How many documents count. */
export function liveSize(segments: readonly Segment<unknown>[]): number {
  return segments.reduce((sum, segment) => sum + segment.size - segment.removed.length, 0);
}

function documentAt(postings: Uint8Array, offset: number): number {
  return (postings[offset] as number) | ((postings[offset + 1] as number) << 8);
}

/** The packed impact that the postings give a document, or zero. */
export function impactIn(postings: Uint8Array, document: number): number {
  let low = 0;
  let high = postings.length / POSTING_BYTES;
  while (low < high) {
    const offset = ((low + high) >> 1) * POSTING_BYTES;
    const found = (postings[offset] as number) | ((postings[offset + 1] as number) << 8);
    if (found === document) return postings[offset + 2] as number;
    if (found < document) low = offset / POSTING_BYTES + 1;
    else high = offset / POSTING_BYTES;
  }
  return 0;
}

export function itemsLabelled<Item>(segments: readonly Segment<Item>[], label: string): Item[] {
  return segments.flatMap((segment) => segment.labelled(label).map((document) => segment.record(document)[0]));
}
