import { readText } from '../files/read.js';
import type { Origin } from '../hosts/events.js';
import { type Fields, fields, listOfFields, unwrapJson } from '../hosts/records.js';
import type { TranscriptFormat } from '../hosts/transcript.js';
import { TRANSCRIPT_FORMATS } from '../hosts/transcripts.js';
import { explain } from '../store/errors.js';
import { type Database, openDatabase } from '../store/sqlite.js';
import { blocksOf, headOf, parseRecord } from './lines.js';
import { allLines } from './skim.js';

/** JSON Lines, one JSON document, or SQLite. */
export type Container = 'lines' | 'document' | 'database';

const MAX_DOCUMENT_BYTES = 64 * 2 ** 20;
const RECORDS_SAMPLED = 100;
/** In the order that they are tried: the last line of an array may pass for a file of lines. */
const CONTAINERS: readonly Container[] = ['database', 'document', 'lines'];
const BUSY_WAIT_MS = 5000;

/** What a file's name says that it is. */
export function containerOf(file: string): Container {
  if (/\.(?:db|sqlite)$/i.test(file)) return 'database';
  return /\.json$/i.test(file) ? 'document' : 'lines';
}

export const readDocument = (file: string): unknown => unwrapJson(readText(file, MAX_DOCUMENT_BYTES));

/** A document's records, if it has this format. An array holds what would otherwise be a file's lines. */
export function recordsIn(document: unknown, format: TranscriptFormat): Fields[] | undefined {
  if (!Array.isArray(document)) return format.unpack?.(fields(document));
  const isRecognised = listOfFields(document.slice(0, RECORDS_SAMPLED)).some((record) => format.recognises?.(record));
  return isRecognised ? listOfFields(document) : undefined;
}

/** The host may be running, so we never write to its database and we wait out its locks. */
export function openHostDatabase(file: string): Database {
  return openDatabase(file, { readOnly: true, timeout: BUSY_WAIT_MS });
}

const FINDERS: Record<Container, (file: string) => TranscriptFormat | undefined> = {
  lines(file) {
    let sampled = 0;
    for (const { bytes } of blocksOf(file, 0)) {
      for (const line of bytes ? allLines(bytes) : []) {
        const record = parseRecord(line.toString().trim());
        const format = record && TRANSCRIPT_FORMATS.find((candidate) => candidate.recognises?.(record));
        sampled += 1;
        if (format || sampled >= RECORDS_SAMPLED) return format;
      }
    }
    return undefined;
  },
  document(file) {
    if (containerOf(file) !== 'document' && !headOf(file).startsWith('[')) return undefined;
    const document = readDocument(file);
    return TRANSCRIPT_FORMATS.find((format) => recordsIn(document, format));
  },
  database(file) {
    if (containerOf(file) !== 'database') return undefined;
    const database = openHostDatabase(file);
    try {
      const tables = database
        .prepare('SELECT name FROM sqlite_master')
        .all()
        .map(({ name }) => name);
      return TRANSCRIPT_FORMATS.find((format) => format.database?.tables.every((table) => tables.includes(table)));
    } finally {
      database.close();
    }
  },
};

/** Whose transcript a file is, by its content. JSON Lines and JSON arrays go by many names, so they are always tried. */
export function recognise(file: string): { host: Origin; container: Container } | undefined {
  let refusal: unknown;
  for (const container of CONTAINERS) {
    try {
      const format = FINDERS[container](file);
      if (format) return { host: format.host, container };
    } catch (error) {
      // A file that cannot be read as one kind is not of that kind, but one that is too large may be.
      if (explain(error).code === 'file_too_large') refusal = error;
    }
  }
  if (refusal) throw refusal;
  return undefined;
}
