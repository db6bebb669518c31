import path from 'node:path';
import { CaseReader } from '../skill/cases/reader.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Workspace } from '../workspace/workspace.js';
import { type Inventory, readInventory } from './inventory.js';

/** The tests and eval cases that are written down for a skill, run or not. Each is read when first needed. */
export class Declared {
  readonly cases: CaseReader;
  private found?: Inventory[];

  constructor(
    private readonly context: Context,
    workspace: Workspace,
    readonly skill: string = workspace.skill ?? workspace.folder,
  ) {
    this.cases = new CaseReader(workspace);
  }

  /** The lists of tests that `test` would find from the skill's folder and from beside it. */
  inventories(): Inventory[] {
    if (!this.found) {
      const from = (cwd: string): Inventory => readInventory({ ...this.context, cwd });
      const nearest = from(this.skill);
      const isAbove = nearest.exists && path.dirname(nearest.file) !== this.skill;
      this.found = isAbove ? [nearest] : [nearest, from(path.dirname(this.skill))];
    }
    return this.found;
  }

  /** Undefined if a file of them cannot be read. */
  all() {
    try {
      const inventories = this.inventories();
      const { behaviour, triggers } = this.cases.written(this.skill);
      const hasInventory = inventories.some(({ exists }) => exists);
      return { hasInventory, tests: inventories.flatMap(({ tests }) => tests), behaviour, triggers };
    } catch (error) {
      if (error instanceof SkillwrightError) return undefined;
      throw error;
    }
  }
}
