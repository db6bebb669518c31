// Works out what steps would do to the disk as it is now, and touches nothing.

import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { checkSize } from '../files/read.js';
import { slashed } from '../files/spelling.js';
import { isDisposable } from '../skill/left-out.js';
import type { Edit, Step, StepOf } from './change.js';
import { editBytes, readSettled } from './config.js';
import {
  type Bytes,
  bytesOrNull,
  conflict,
  digestOf,
  entryAt,
  type Fingerprints,
  fingerprintOf,
  folderFingerprint,
  heldAt,
  linkFingerprint,
  MAX_FILE_BYTES,
  readIfPresent,
  sameBytes,
  toBytes,
} from './content.js';
import { alteredSince } from './departures.js';
import { missingFolders } from './disk.js';
import { mergeBytes } from './merge.js';

export interface Rewrite {
  kind: 'rewrite';
  step: StepOf<'config' | 'file'>;
  before: Bytes;
  after: Bytes;
  /** The mode of a file that is deleted. */
  mode?: number;
  done: Edit[];
  /** The file is as a `file` step expects it, so the step itself holds all the bytes that undo needs. */
  isAsPlanned: boolean;
}

interface Placed {
  fingerprint: string;
  /** Absent for a link. */
  files?: Fingerprints;
}

export type Operation =
  | Rewrite
  | { kind: 'mode'; step: StepOf<'mode'>; before: number }
  | { kind: 'move'; step: StepOf<'move'> }
  | { kind: 'job'; step: StepOf<'job'> }
  | ({ kind: 'place'; step: StepOf<'place'>; isReplacing: boolean } & Placed);

const permissionsOf = (file: string): number => fs.statSync(file).mode & 0o7777;

/** Whether two spellings name one entry, as they do where letter case is ignored. */
export function isRespelling(from: string, to: string): boolean {
  const fold = (file: string): string => file.normalize().toLowerCase();
  return fold(from) === fold(to) && !fs.readdirSync(path.dirname(from)).includes(path.basename(to));
}

/** What the step makes of these bytes, which lie at `location`. */
export function rewriteOf(step: Rewrite['step'], before: Bytes, location = step.path): Rewrite {
  const isAsPlanned = step.kind === 'file' && sameBytes(before, bytesOrNull(step.before));
  const { bytes, done } =
    step.kind === 'config'
      ? editBytes(before, step)
      : { bytes: isAsPlanned ? bytesOrNull(step.after) : mergeBytes(before, { ...step, path: location }), done: [] };
  // What could not be read again could not be taken back.
  checkSize(`The new ${step.path}`, bytes?.length ?? 0, MAX_FILE_BYTES);
  const mode = before && !bytes && fs.existsSync(location) ? permissionsOf(location) : undefined;
  return { kind: 'rewrite', step, before, after: bytes, mode, done, isAsPlanned };
}

export function readFor(step: Rewrite['step'], location = step.path): Bytes {
  return step.kind === 'config' ? readSettled(step, location) : readIfPresent(location);
}

/** What it will be known by once it is in place. */
function fingerprintsOfNew(what: StepOf<'place'>['what']): Placed {
  if ('link' in what) return { fingerprint: linkFingerprint(what.link) };
  const files: Fingerprints = what.files
    .filter((file) => !isDisposable(slashed(file.path)))
    .map((file) => [slashed(file.path), digestOf(toBytes(file.content))]);
  return { fingerprint: folderFingerprint(files), files };
}

/** The disk as the steps so far would leave it. */
class Outlook {
  /** The paths at which a step had something to take away or edit, and found nothing. */
  readonly missing: string[] = [];
  private readonly moves: StepOf<'move'>[] = [];
  private readonly written = new Map<string, Bytes>();

  resolve(step: Step): Operation | undefined {
    if (step.kind === 'job') return step.before === step.after ? undefined : { kind: 'job', step };
    if (step.kind === 'mode') return this.mode(step);
    if (step.kind === 'move') return this.move(step);
    return step.kind === 'place' ? this.place(step) : this.rewrite(step);
  }

  /** Where what will be at the path lies now, or undefined if a move clears the path. */
  private locate(file: string): string | undefined {
    let location = file;
    for (let place = this.moves.length - 1; place >= 0; place--) {
      const { path: from, to } = this.moves[place] as StepOf<'move'>;
      if (location.startsWith(to) && isInside(to, location)) location = from + location.slice(to.length);
      else if (location.startsWith(from) && isInside(from, location)) return undefined;
    }
    return location;
  }

  private present(file: string): string | undefined {
    const location = this.locate(file);
    const entry = location === undefined ? undefined : entryAt(location);
    if (!location || !entry) return undefined;
    return entry.isFile() && this.written.get(realPath(location) ?? location) === null ? undefined : location;
  }

  private rewrite(step: Rewrite['step']): Operation | undefined {
    const location = this.locate(step.path);
    const key = location ? (realPath(location) ?? location) : `new ${step.path}`;
    const earlier = this.written.get(key);
    const before = earlier === undefined && location ? readFor(step, location) : (earlier ?? null);
    const rewrite = rewriteOf(step, before, location);
    this.written.set(key, rewrite.after);
    if (location && earlier === undefined && !before && !rewrite.after) this.missing.push(location);
    if (sameBytes(before, rewrite.after)) return undefined;
    // A dot-file may be a link into a store that cannot be written, which is better known before consent is asked.
    if (step.kind === 'config' && fs.existsSync(key)) fs.accessSync(path.dirname(key), fs.constants.W_OK);
    return rewrite;
  }

  private mode(step: StepOf<'mode'>): Operation | undefined {
    const location = this.present(step.path);
    if (!location) throw conflict(step.path, 'has gone');
    const before = permissionsOf(location);
    return before === step.mode ? undefined : { kind: 'mode', step, before };
  }

  private move(step: StepOf<'move'>): Operation | undefined {
    const location = this.present(step.path);
    // What a change put in place, and its user has deleted or moved, cannot be taken away, and stops nothing.
    if (!location && step.expected) {
      this.missing.push(this.locate(step.path) ?? step.path);
      return undefined;
    }
    if (!location) throw conflict(step.path, 'has gone');
    if (isInside(step.path, step.to)) throw conflict(step.path, 'cannot move into itself');
    if (this.present(step.to) && !isRespelling(location, step.to)) throw conflict(step.to, 'is in the way');
    if (step.expected && fingerprintOf(location) !== step.expected) throw alteredSince(step, location);
    if (step.because && heldAt(step.because.path) !== step.because.held)
      throw conflict(step.because.path, 'has changed since the plan was made');
    this.moves.push(step);
    return { kind: 'move', step };
  }

  private place(step: StepOf<'place'>): Operation | undefined {
    const { what } = step;
    const location = this.present(step.path);
    const current = location ? fingerprintOf(location) : null;
    const placed = fingerprintsOfNew(what);
    if (current === placed.fingerprint) return undefined;
    if (current !== null && current !== step.replaces) throw conflict(step.path, 'has changed since the plan was made');
    return { kind: 'place', step, ...placed, isReplacing: current !== null };
  }
}

/** Leaves out the steps that have nothing to do, and throws at the first conflict. */
export function resolveSteps(steps: readonly Step[]): Operation[] {
  const outlook = new Outlook();
  return steps.flatMap((step) => outlook.resolve(step) ?? []);
}

/** What the steps would pass over because it is not there. Of a folder that has gone, only the folder is named. */
export function missingFor(steps: readonly Step[]): string[] {
  const outlook = new Outlook();
  for (const step of steps) outlook.resolve(step);
  return [...new Set(outlook.missing.map((file) => missingFolders(file).at(-1) ?? file))];
}
