import type { Diagnostic } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import { sum } from '../../text/tally.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Outcome, outcomeOf } from '../extract/section.js';
import { type Share, shareOf } from '../share.js';
import { readCorpus } from './database.js';
import { select } from './tables.js';

export const FILE_STATUSES = ['indexed', 'duplicate', 'unsupported', 'refused', 'failed', 'queued'] as const;
export type FileStatus = (typeof FILE_STATUSES)[number];

type Trouble = Omit<Diagnostic, 'path'>;

export interface FileReport extends Partial<Trouble> {
  path: string;
  status: FileStatus;
  bytes: number;
  sha256?: string;
  format?: string;
  /** The first name of the same content. */
  duplicateOf?: string;
  /** Present for every Windows executable. */
  executed?: false;
  /** The members of an archive that gave no text. */
  skipped?: (Diagnostic & { status: Outcome })[];
}

export interface CorpusStatus {
  counts: Record<FileStatus, number>;
  /** What is searchable, of all that the corpus counts. */
  coverage: { files: Share; bytes: Share; unique: Share };
  /** The bytes that were not extracted and stored again, because they are copies. */
  savedBytes: number;
  awaitingOcr: { path: string; member?: string; pages: number[] }[];
  /** The files that were refused or failed, and those with such members. */
  problems: FileReport[];
}

type Row = [string, number, string | null, string | null, number | null, string | null, string | null];

/** Every file of the corpus, by path. */
export function reportFiles(database: Database): FileReport[] {
  // One JSON text crosses from SQLite several times faster than a row for each file does.
  const sql = `SELECT json_group_array(json_array(path, bytes, files.sha256, format, object, trouble, skipped)
    ORDER BY path) AS rows FROM files LEFT JOIN objects ON id = object`;
  const rows: Row[] = JSON.parse(select<{ rows: string }>(database, sql)[0]?.rows ?? '[]');
  const firstNames = new Map<number, string>();
  return rows.map(([path, bytes, sha256, format, object, trouble, skipped]) => {
    const file: FileReport = {
      path,
      status: 'queued',
      bytes,
      sha256: sha256 ?? undefined,
      format: format ?? undefined,
    };
    if (format === 'executable') file.executed = false;
    if (trouble) {
      const { code, message, hint }: Diagnostic = JSON.parse(trouble);
      return Object.assign(file, { status: outcomeOf({ code }), code, message, hint });
    }
    if (object === null) return file;
    const duplicateOf = firstNames.get(object);
    if (duplicateOf) return Object.assign(file, { status: 'duplicate', duplicateOf });
    firstNames.set(object, path);
    file.status = 'indexed';
    if (skipped) file.skipped = JSON.parse(skipped).map((one: Diagnostic) => ({ ...one, status: outcomeOf(one) }));
    return file;
  });
}

export function countsOf(files: readonly Pick<FileReport, 'status'>[]): Record<FileStatus, number> {
  const counts = Object.fromEntries(FILE_STATUSES.map((status) => [status, 0])) as Record<FileStatus, number>;
  for (const { status } of files) counts[status]++;
  return counts;
}

export const isProblem = ({ status }: { status: FileStatus }): boolean => status === 'refused' || status === 'failed';

export function pagesAwaitingOcr(database: Database): CorpusStatus['awaitingOcr'] {
  const sql = `SELECT (SELECT min(path) FROM files WHERE files.object = passages.object) AS path, member,
    json_group_array(DISTINCT page) AS pages FROM passages WHERE needs_ocr GROUP BY object, member HAVING path NOT NULL ORDER BY 1`;
  const rows = select<{ path: string; member: string | null; pages: string }>(database, sql);
  return rows.map(({ path, member, pages }) => ({ path, member: member ?? undefined, pages: JSON.parse(pages) }));
}

export function corpusStatus(workspace: Workspace): CorpusStatus {
  return readCorpus(workspace, (database) => {
    const files = reportFiles(database);
    const searchable = files.filter(({ status }) => status === 'indexed' || status === 'duplicate');
    const bytesOf = (some: FileReport[]): number => sum(some.map(({ bytes }) => bytes));
    // A file that has not been hashed counts as a content of its own.
    const contentsOf = (some: FileReport[]): number => new Set(some.map(({ sha256, path }) => sha256 ?? path)).size;
    return {
      counts: countsOf(files),
      coverage: {
        files: shareOf(searchable.length, files.length),
        bytes: shareOf(bytesOf(searchable), bytesOf(files)),
        unique: shareOf(contentsOf(searchable), contentsOf(files)),
      },
      savedBytes: bytesOf(files.filter(({ status }) => status === 'duplicate')),
      awaitingOcr: pagesAwaitingOcr(database),
      problems: files.filter((file) => isProblem(file) || file.skipped?.some(isProblem)),
    };
  });
}
