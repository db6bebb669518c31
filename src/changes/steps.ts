// The steps that a Change is made of. Every path is absolute.
import type { ConfigFormat, Edit, Step, StepOf } from './change.js';
import { contentOrNull, fingerprintOf, readIfPresent, toContent } from './content.js';

type Data = Uint8Array | string;

/** Changes entries of a JSON, TOML or YAML file, or managed blocks of a text file, and leaves the rest as it is. */
export function editConfig(path: string, format: ConfigFormat, edits: Edit[], mode?: number): StepOf<'config'> {
  return { kind: 'config', path, format, edits, mode };
}

/**
 * Gives a file new bytes, or with null deletes it. Pass as `before` the bytes that the new ones were made from;
 * otherwise the file is read now. An existing file keeps its mode, and a link to it stays a link.
 */
export function writeFile(
  path: string,
  after: Data | null,
  { before = readIfPresent(path), mode }: { before?: Data | null; mode?: number } = {},
): StepOf<'file'> {
  return { kind: 'file', path, before: contentOrNull(before), after: contentOrNull(after), mode };
}

export function setMode(path: string, mode: number): StepOf<'mode'> {
  return { kind: 'mode', path, mode };
}

/** Renames a file, a folder or a link, also to another file system. Nothing may lie at `to`. */
export function move(path: string, to: string): StepOf<'move'> {
  return { kind: 'move', path, to };
}

/** Makes a folder of exactly these files. Whatever lies at the path now goes into the backup. */
export function placeFolder(
  path: string,
  files: readonly { path: string; bytes: Data; mode?: number }[],
): StepOf<'place'> {
  const what = { files: files.map(({ path, bytes, mode }) => ({ path, content: toContent(bytes), mode })) };
  return { kind: 'place', path, replaces: fingerprintOf(path), what };
}

/** Makes a link to the folder `target`. Whatever lies at the path now goes into the backup. */
export function placeLink(path: string, target: string): StepOf<'place'> {
  return { kind: 'place', path, replaces: fingerprintOf(path), what: { link: target } };
}

/** The step with only some of its edits, or no step if none is left. */
export function withEdits(step: StepOf<'config'>, isKept: (edit: Edit) => boolean): Step[] {
  const edits = step.edits.filter(isKept);
  return edits.length > 0 ? [{ ...step, edits, exact: undefined }] : [];
}
