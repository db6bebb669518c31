import { cached } from '../../store/cached.js';
import type { Workspace } from '../../workspace/workspace.js';
import { nameOfSkill } from '../skill-name.js';
import type { CaseSet } from './case.js';
import { type FrozenCase, freeze, loadCases } from './frozen.js';
import { readAllCases } from './read.js';

/** Reads a skill's cases once, for all the receipts that are checked against them. It throws if they cannot be read. */
export class CaseReader {
  private readonly sets = new Map<string, CaseSet>();
  private readonly loaded = new Map<string, FrozenCase[]>();

  constructor(private readonly workspace: Workspace) {}

  /** As they are written, with their inputs unread. */
  written(folder: string): CaseSet {
    return cached(this.sets, folder, () => readAllCases(folder, nameOfSkill(folder), this.workspace.folder));
  }

  /** The skill's own, or else those at the path that is `named`. */
  frozen(folder: string, named?: string): FrozenCase[] {
    return cached(this.loaded, JSON.stringify([folder, named]), () =>
      named === undefined
        ? freeze(this.written(folder))
        : loadCases(folder, nameOfSkill(folder), this.workspace, named),
    );
  }
}
