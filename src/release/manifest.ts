// The manifest's format, which the packer writes and the verifier reads.

import * as z from 'zod';
import { valueAt } from '../files/data.js';
import { readBytes, readText } from '../files/read.js';
import { errorAt, type Located, parseStrictJson, validateAt } from '../files/strict.js';
import { refuseNewer } from '../store/state.js';
import { jsonText } from '../text/format.js';
import { isUnsafePath } from './refusals/names.js';

export const MANIFEST_VERSION = 1;
const MAX_MANIFEST_BYTES = 32 * 2 ** 20;
const LIST_START = '\n  "files": [';
const LIST_END = '\n  ]\n}\n';

interface Sized {
  size: number;
  sha256: string;
}

export interface FileRecord extends Sized {
  path: string;
  executable?: boolean;
}

const SHA_256 = /^[0-9a-f]{64}$/;
const SIZED = 'a size in bytes and a sha256 of 64 lower-case hexadecimal digits';

// A schema for each field takes ten times as long, which shows with thousands of files.
function isSized(value: unknown): boolean {
  const { size, sha256 } = (value ?? {}) as Sized;
  return Number.isSafeInteger(size) && size >= 0 && typeof sha256 === 'string' && SHA_256.test(sha256);
}

function isFileRecord(value: unknown): boolean {
  const { path: inner, executable = false } = (value ?? {}) as FileRecord;
  return isSized(value) && typeof inner === 'string' && typeof executable === 'boolean';
}

const headSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  name: z.string().min(1),
  /** The version under which it was published. */
  release: z.string().optional(),
  /** The tree digest of `files`. */
  digest: z.string().regex(SHA_256, 'expected 64 lower-case hexadecimal digits'),
  archive: z.custom<Sized>(isSized, `expected ${SIZED}`).optional(),
  /** What the author's workspace held for these bytes. Nobody else can check it. */
  evidence: z.record(z.string(), z.unknown()).optional(),
});
const manifestSchema = headSchema.extend({
  files: z.custom<FileRecord[]>((files) => Array.isArray(files) && files.length > 0, 'expected a list of files'),
});

export type Manifest = z.output<typeof manifestSchema>;
export type ManifestHead = z.output<typeof headSchema>;

/** Text that prints back as itself has no key twice and no number out of range, which is far quicker to see. */
function asPrinted(text: string): unknown {
  try {
    const data = JSON.parse(text);
    return jsonText(data) === text ? data : undefined;
  } catch {
    // The strict parser says where the fault is.
    return undefined;
  }
}

export function readStrictJson(file: string): Located {
  const text = readText(file, MAX_MANIFEST_BYTES);
  const data = asPrinted(text);
  if (data === undefined) return parseStrictJson(text, file);
  return { data, file, text, offsetOf: (keys) => parseStrictJson(text, file).offsetOf(keys) };
}

/** Throws unless each path is safe and is there once. `keys` lead to the list in `source`. */
export function requireSafePaths(source: Located, keys: readonly string[], files: readonly { path: string }[]): void {
  const seen = new Set<string>();
  for (const [place, { path: inner }] of files.entries()) {
    if (isUnsafePath(inner) || inner.includes('\n'))
      throw errorAt(source, [...keys, place], 'unsafe_path', `${JSON.stringify(inner)} is not a plain relative path`);
    if (seen.size === seen.add(inner).size)
      throw errorAt(source, [...keys, place], 'duplicate_path', `${inner} is listed twice`);
  }
}

export function readManifest(file: string): Manifest {
  const source = readStrictJson(file);
  refuseNewer(file, valueAt(source.data, 'version'), MANIFEST_VERSION);
  const manifest = validateAt(source, [], manifestSchema, source.data);
  const wrong = manifest.files.findIndex((record) => !isFileRecord(record));
  const what = `files.${wrong} is wrong: expected a path, ${SIZED}; executable may be true or false`;
  if (wrong >= 0) throw errorAt(source, ['files', wrong], 'wrong_type', what);
  requireSafePaths(source, ['files'], manifest.files);
  return manifest;
}

/** Gives all of a sound manifest but its list, if that is just what was `printed`. To see so is far quicker than to parse it. */
export type HeadAbove = (printed: readonly string[]) => ManifestHead | undefined;

export function readHead(file: string): HeadAbove {
  const bytes = readBytes(file, MAX_MANIFEST_BYTES);
  const list = bytes.indexOf(LIST_START) + LIST_START.length;
  const head = headSchema.safeParse(asPrinted(`${bytes.toString('utf8', 0, list)}]\n}\n`)).data;
  return (printed) => {
    let end = list;
    const goesOnWith = (text: string): boolean => {
      const start = end;
      end += Buffer.byteLength(text);
      return bytes.toString('utf8', start, end) === text;
    };
    const isSame = printed.every(
      (some, place) => goesOnWith(some) && goesOnWith(place + 1 < printed.length ? ',' : LIST_END),
    );
    return printed[0] && isSame && end === bytes.length ? head : undefined;
  };
}
