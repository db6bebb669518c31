// A file of vectors: a header, a key for each word, a row for each document, a row for each word, the index of mentions,
// and a CRC-32 of it all.
import fs from 'node:fs';
import type { Context } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { Segment } from '../ranker/segment.js';

/** The width, the numbers of documents and of words, the baseline, and the mentions' bytes and bucket bits, as doubles. */
const HEADER_BYTES = 48;
export const CHECK_BYTES = 4;

/** A segment's vectors lie beside it, and go when it goes. One that lives in memory has none. */
export const segmentTableFile = ({ file }: Segment<unknown>, model: string): string | undefined =>
  file && `${file}.${model}`;
export const commonTableName = (model: string): string => `words-${model}`;
export const commonTableFile = (context: Context, model: string): string => cachePath(context, commonTableName(model));

export class VectorTable {
  readonly width: number;
  readonly baseline: number;
  private readonly descriptor: number;
  private readonly documentCount: number;
  private readonly wordCount: number;
  private readonly length: number;
  private readonly mentions: Segment<null>;
  private keys?: Int32Array;
  private allDocuments?: Int8Array;

  private constructor(file: string) {
    this.descriptor = fs.openSync(file, 'r');
    const header = new Float64Array(this.read(0, HEADER_BYTES).buffer);
    this.width = header[0] as number;
    this.documentCount = header[1] as number;
    this.wordCount = header[2] as number;
    this.baseline = header[3] as number;
    const rowsEnd = this.offsetOf(this.documentCount + this.wordCount);
    const shape = { documents: this.documentCount, length: header[4] as number, bucketBits: header[5] as number };
    this.length = rowsEnd + shape.length + CHECK_BYTES;
    const read = (offset: number, length: number): Buffer => Buffer.from(this.read(rowsEnd + offset, length).buffer);
    this.mentions = new Segment(read, shape, [], file);
  }

  /** Undefined if the file is absent or not whole. */
  static open(file: string | undefined): VectorTable | undefined {
    try {
      const table = new VectorTable(file ?? '');
      const isWhole = fs.fstatSync(table.descriptor).size === table.length;
      return isWhole && table.width > 0 ? table : void table.close();
    } catch (error) {
      if (systemCode(error)) return undefined;
      throw error;
    }
  }

  document(document: number): Int8Array {
    return this.read(this.offsetOf(document), this.width);
  }

  /** Every document's row, end to end. */
  documents(): Int8Array {
    this.allDocuments ??= this.read(this.offsetOf(0), this.documentCount * this.width);
    return this.allDocuments;
  }

  word(key: number): Int8Array | undefined {
    this.keys ??= new Int32Array(this.read(HEADER_BYTES, 4 * this.wordCount).buffer);
    const place = this.keys.indexOf(key);
    return place < 0 ? undefined : this.document(this.documentCount + place);
  }

  /** The documents whose text has this name. */
  mentioning(name: string): number[] {
    return this.documentCount > 0 ? this.mentions.labelled(name) : [];
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }

  private offsetOf(row: number): number {
    return HEADER_BYTES + 4 * this.wordCount + row * this.width;
  }

  private read(offset: number, length: number): Int8Array {
    const bytes = new Int8Array(length);
    fs.readSync(this.descriptor, bytes, 0, length, offset);
    return bytes;
  }
}

/** The vectors that there are for an index. */
export interface Vectors {
  /** The words that the model knows whole. */
  common: VectorTable;
  /** In the order of the segments: each one's documents, and its words that are not common. */
  tables: (VectorTable | undefined)[];
  close: () => void;
}

export function openVectors(
  context: Context,
  segments: readonly Segment<unknown>[],
  model: string,
): Vectors | undefined {
  const common = VectorTable.open(commonTableFile(context, model));
  if (!common) return undefined;
  const tables = segments.map((segment) => VectorTable.open(segmentTableFile(segment, model)));
  const open = [common, ...tables];
  const close = (): void => {
    for (const table of open.splice(0)) table?.close();
  };
  return { common, tables, close };
}
