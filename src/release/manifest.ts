// The manifest's format, which the packer writes and the verifier reads.

import path from 'node:path';
import * as z from 'zod';
import { valueAt } from '../files/data.js';
import { readText } from '../files/read.js';
import { errorAt, type Located, parseStrictJson, validateAt } from '../files/strict.js';
import { refuseNewer } from '../store/state.js';
import { jsonText } from '../text/format.js';
import { isUnsafePath } from './refusals/names.js';

export const MANIFEST_VERSION = 1;
export const ARCHIVE_ENDING = '.skill';
export const MANIFEST_ENDING = '.manifest.json';
export const REPORT_ENDING = '.verification.json';
const MAX_MANIFEST_BYTES = 32 * 2 ** 20;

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

const manifestSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  name: z.string().min(1),
  /** The version under which it was published. */
  release: z.string().optional(),
  /** The tree digest of `files`. */
  digest: z.string().regex(SHA_256, 'expected 64 lower-case hexadecimal digits'),
  archive: z.custom<Sized>(isSized, `expected ${SIZED}`).optional(),
  /** What the author's workspace held for these bytes. Nobody else can check it. */
  evidence: z.record(z.string(), z.unknown()).optional(),
  files: z.custom<FileRecord[]>((files) => Array.isArray(files) && files.length > 0, 'expected a list of files'),
});

export type Manifest = z.output<typeof manifestSchema>;

/** Where the manifest of an archive or a folder lies if it is beside it. */
export function manifestBeside(target: string): string {
  return path.join(path.dirname(target), path.basename(target).replace(/\.(?:skill|zip)$/i, '') + MANIFEST_ENDING);
}

/** Text that prints back as itself has no key twice and no number out of range, which is far quicker to see. */
function printsAs(text: string, guess: (text: string) => unknown): { data: unknown } | undefined {
  try {
    const data = guess(text);
    return jsonText(data) === text ? { data } : undefined;
  } catch {
    // The strict parser says where the fault is.
    return undefined;
  }
}

/** `guess` gives what the text is likely to say, with less work than parsing it. */
export function readStrictJson(file: string, guess?: (text: string) => unknown): Located {
  const text = readText(file, MAX_MANIFEST_BYTES);
  const parsed = (guess && printsAs(text, guess)) ?? printsAs(text, JSON.parse);
  if (!parsed) return parseStrictJson(text, file);
  return { ...parsed, file, text, offsetOf: (keys) => parseStrictJson(text, file).offsetOf(keys) };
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

/**
 * `found` are records with safe and distinct paths. `isAsFound` says that the manifest lists just these, as `pack` prints
 * them. Only the lines above the list have then been parsed.
 */
export function readManifest(file: string, found?: FileRecord[]): { manifest: Manifest; isAsFound: boolean } {
  const withFound = (text: string): unknown => ({
    ...JSON.parse(`${text.slice(0, text.indexOf('"files": ['))}"files": 0}`),
    files: found,
  });
  const source = readStrictJson(file, found && withFound);
  refuseNewer(file, valueAt(source.data, 'version'), MANIFEST_VERSION);
  const manifest = validateAt(source, [], manifestSchema, source.data);
  if (manifest.files === found) return { manifest, isAsFound: true };
  const wrong = manifest.files.findIndex((record) => !isFileRecord(record));
  const what = `files.${wrong} is wrong: expected a path, ${SIZED}; executable may be true or false`;
  if (wrong >= 0) throw errorAt(source, ['files', wrong], 'wrong_type', what);
  requireSafePaths(source, ['files'], manifest.files);
  return { manifest, isAsFound: false };
}
