import path from 'node:path';
import { structuredPatch } from 'diff';
import { decode } from '../files/read.js';
import { count, formatBytes } from '../text/format.js';
import { redact, redactData } from '../text/redact.js';
import type { Change, Edit, StepOf } from './change.js';
import { type Bytes, entryAt, filesBelow, readIfPresent, sameBytes, toBytes } from './content.js';
import { type Operation, type Rewrite, resolveSteps } from './operations.js';

/** What a change would do to one path. */
export interface Effect {
  action: 'create' | 'edit' | 'delete' | 'move' | 'mode' | 'replace';
  path: string;
  to?: string;
  /** Lines that begin with `+`, `-`, a space or `@`, free of secrets. Worked out on demand, as there may be thousands. */
  diff: () => string[];
}

const MAX_DIFFERING_LINES = 2000;

function diffBytes(before: Bytes, after: Bytes): string[] {
  const [old = '', fresh = ''] = [before, after].map((bytes) => (bytes ? redact(decode(bytes)) : ''));
  const sizes = `@ ${formatBytes(before?.length ?? 0)} become ${formatBytes(after?.length ?? 0)}`;
  if ((old + fresh).includes('\0')) return [sizes];
  const options = { context: 1, stripTrailingCr: true, maxEditLength: MAX_DIFFERING_LINES };
  const patch = structuredPatch('', '', old, fresh, '', '', options);
  if (!patch) return [sizes];
  if (patch.hunks.length === 0 && before && after) {
    const [was, is] = [before, after].map((bytes) => decode(bytes).replaceAll('\r', ''));
    return [was === is ? '@ only the encoding or the line ends change' : '@ only a secret changes, and is not shown'];
  }
  return patch.hunks.flatMap(({ oldStart, lines }) => [
    ...(before && after ? [`@ line ${oldStart}`] : []),
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}

/** Shows our own entries alone: no pattern could recognise every secret in the lines around them. */
function diffEdits({ format }: StepOf<'config'>, edits: readonly Edit[]): string[] {
  const side = (sign: string, { at, item }: Edit, value: unknown): string[] => {
    if (value === undefined) return [];
    const label = `${at.join('.')}${item ? '[]' : ''}: `;
    const text = format === 'text' ? redact(String(value)) : label + JSON.stringify(redactData(value));
    return text.split('\n').map((line) => sign + line);
  };
  return edits.flatMap((edit) => [...side('-', edit, edit.before), ...side('+', edit, edit.after)]);
}

function diffPlacement({ path: folder, what }: StepOf<'place'>): string[] {
  if ('link' in what) return [`+a link to ${what.link}`];
  const fresh = new Map(what.files.map((file) => [file.path, toBytes(file.content)]));
  const old = new Set(entryAt(folder)?.isDirectory() ? filesBelow(folder) : []);
  if (old.size === 0) return [`@ ${count(fresh.size, 'file')}`, ...[...fresh.keys()].map((inner) => `+${inner}`)];
  return [...new Set([...fresh.keys(), ...old])].sort().flatMap((inner) => {
    const file = path.join(folder, inner);
    const before = entryAt(file)?.isFile() ? readIfPresent(file) : null;
    const after = fresh.get(inner);
    if (!after) return [`@ ${inner} is removed`];
    return sameBytes(before, after) ? [] : [`@ ${inner}`, ...diffBytes(before, after)];
  });
}

/** A file that takes the place of one that is moved away is shown by how it differs from that. */
function rewriteEffect({ step, before, after, done }: Rewrite, moved: ReadonlySet<string>): Effect {
  const replaced = !before && moved.has(step.path) && entryAt(step.path)?.isFile() ? readIfPresent(step.path) : before;
  return {
    action: before ? (after ? 'edit' : 'delete') : 'create',
    path: step.path,
    diff: () => (step.kind === 'config' ? diffEdits(step, done) : diffBytes(replaced, after)),
  };
}

function jobEffect({ scheduler, name, before, after }: StepOf<'job'>): Effect {
  const side = (sign: string, entry: string | null): string[] =>
    entry?.split('\n').map((line) => sign + redact(line)) ?? [];
  return {
    action: before === null ? 'create' : after === null ? 'delete' : 'edit',
    path: `the job ${name} in ${scheduler}`,
    diff: () => [...side('-', before), ...side('+', after)],
  };
}

function effectOf(operation: Operation, moved: ReadonlySet<string>): Effect {
  if (operation.kind === 'job') return jobEffect(operation.step);
  if (operation.kind === 'rewrite') return rewriteEffect(operation, moved);
  const { path: file } = operation.step;
  if (operation.kind === 'move') return { action: 'move', path: file, to: operation.step.to, diff: () => [] };
  if (operation.kind === 'place') {
    const action = operation.isReplacing ? 'replace' : 'create';
    return { action, path: file, diff: () => diffPlacement(operation.step) };
  }
  const diff = [`-${operation.before.toString(8)}`, `+${operation.step.mode.toString(8)}`];
  return { action: 'mode', path: file, diff: () => diff };
}

/** What the change would do now. It is empty if all is done already, and a conflict throws. */
export function previewChange({ steps }: Pick<Change, 'steps'>): Effect[] {
  const moved = new Set(steps.filter(({ kind }) => kind === 'move').map((step) => step.path));
  return resolveSteps(steps).map((operation) => effectOf(operation, moved));
}
