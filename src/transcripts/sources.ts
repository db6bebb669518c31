import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../files/paths.js';
import type { Origin } from '../hosts/events.js';
import { TRANSCRIPT_FORMATS } from '../hosts/transcripts.js';
import { attempt } from '../store/attempt.js';
import { type Context, resolvePath } from '../store/context.js';
import { type Diagnostic, diagnose, isMissing, SkillwrightError } from '../store/errors.js';
import { count } from '../text/format.js';
import { hashName } from '../text/hash.js';
import { type Container, containerOf, recognise } from './recognise.js';

/** A file of transcripts. */
export interface Source {
  file: string;
  /** A hash of the path, which may name a private project and so is never stored. */
  id: string;
  host: Origin;
  container: Container;
  size: number;
  /** When it was made and last changed, in milliseconds. */
  born: number;
  changed: number;
}

export interface Sources {
  /** Oldest first, so that an original is read before its forks. */
  sources: Source[];
  diagnostics: Diagnostic[];
  /** The hosts whose folders could not be searched in full. */
  unsearched: Origin[];
}

/** Changes whenever the source does. */
export const stampOf = ({ size, changed }: Source): string => `${size} ${changed}`;

const MAX_DEPTH = 8;
const TRANSCRIPT_NAME = /\.(?:jsonl(?:\.zst)?|ndjson|json|db|sqlite)$/i;

/** Each file below a path that may be a transcript, or the path itself if it is a file. */
function filesAt(start: string, diagnostics: Diagnostic[], depth = 0): [string, fs.Stats][] {
  try {
    const stats = fs.statSync(start);
    if (stats.isFile()) return depth === 0 || TRANSCRIPT_NAME.test(start) ? [[start, stats]] : [];
    if (!stats.isDirectory()) return [];
    if (depth >= MAX_DEPTH) {
      const message = `${start} lies ${MAX_DEPTH} folders deep and was not searched.`;
      throw new SkillwrightError({ code: 'too_deep', message, hint: 'Name that folder with --from.' });
    }
    const entries = fs.readdirSync(start, { withFileTypes: true });
    return entries
      .filter((entry) => !entry.isFile() || TRANSCRIPT_NAME.test(entry.name))
      .flatMap(({ name }) => filesAt(start + path.sep + name, diagnostics, depth + 1));
  } catch (error) {
    if (!isMissing(error)) diagnostics.push(diagnose(start, error));
    return [];
  }
}

function sourceOf([file, stats]: [string, fs.Stats], host: Origin, container: Container): Source {
  // A running host writes to the log beside its database, and the database itself stays as it was.
  const log = container === 'database' ? fs.statSync(`${file}-wal`, { throwIfNoEntry: false }) : undefined;
  const changed = Math.max(stats.mtimeMs, log?.size ? log.mtimeMs : 0);
  return {
    file,
    id: hashName(file),
    host,
    container,
    size: stats.size + (log?.size ?? 0),
    born: stats.birthtimeMs || changed,
    changed,
  };
}

function discover(context: Context): Sources {
  const found: Sources = { sources: [], diagnostics: [], unsearched: [] };
  for (const format of TRANSCRIPT_FORMATS) {
    const troubles: Diagnostic[] = [];
    attempt(troubles, format.host, () => {
      for (const entry of format.locations(context).flatMap((location) => filesAt(location, troubles))) {
        const container = containerOf(entry[0]);
        const isRead = { lines: !format.database, document: format.unpack, database: format.database }[container];
        if (isRead && !format.ignores?.includes(path.basename(entry[0])))
          found.sources.push(sourceOf(entry, format.host, container));
      }
    });
    found.diagnostics.push(...troubles);
    if (troubles.length > 0) found.unsearched.push(format.host);
  }
  return found;
}

/** The transcripts at a path that the user named, each known by its content. */
function named(start: string, diagnostics: Diagnostic[]): Source[] {
  const strangers: string[] = [];
  const sources = filesAt(start, diagnostics).flatMap((entry) => {
    const known = attempt(diagnostics, entry[0], () => recognise(entry[0]));
    if (!known && containerOf(entry[0]) === 'lines') strangers.push(entry[0]);
    return known ? [sourceOf(entry, known.host, known.container)] : [];
  });
  const trouble = {
    code: 'not_a_transcript',
    hint: 'docs/usage.md lists the formats. An import is strict JSON in UTF-8: one object on each line, or one array.',
  };
  if (sources.length === 0) {
    const cause = diagnostics.find(({ path: file }) => isInside(start, file));
    throw new SkillwrightError(
      cause ?? { ...trouble, message: `${start} holds no transcript in a format that we know.` },
    );
  }
  const [example] = strangers;
  if (example) {
    diagnostics.push({
      ...trouble,
      path: example,
      message: `Passed over ${count(strangers.length, 'file')} of no known format, such as ${example}.`,
    });
  }
  return sources;
}

export interface Whence {
  /** More files or folders to read. */
  from?: readonly string[];
  /** False reads only those. */
  discover?: boolean;
}

export function findSources(context: Context, whence: Whence = {}): Sources {
  const found: Sources =
    whence.discover === false ? { sources: [], diagnostics: [], unsearched: [] } : discover(context);
  const added = (whence.from ?? []).flatMap((typed) => {
    const start = resolvePath(context, typed);
    if (fs.existsSync(start)) return named(start, found.diagnostics);
    throw new SkillwrightError({
      code: 'not_found',
      message: `${start} does not exist.`,
      hint: 'Name a transcript, or a folder of them.',
    });
  });
  const byFile = new Map([...found.sources, ...added].map((source) => [source.file, source]));
  return { ...found, sources: [...byFile.values()].sort((a, b) => a.born - b.born) };
}
