import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read.js';
import { appendEvents } from '../ledger/append.js';
import { readHead } from '../ledger/files.js';
import { replayLedger } from '../ledger/read.js';
import { Declared } from '../receipts/declared.js';
import type { Context } from '../store/context.js';
import { isMissing, SkillwrightError } from '../store/errors.js';
import { shorten } from '../text/format.js';
import { redactData } from '../text/redact.js';
import { ensureWorkspace, type Workspace } from '../workspace/workspace.js';
import { erasedTest } from './requirements/kept-requests.js';
import { keyOf, MAX_TEXT_LENGTH, type Requirement } from './requirements/requirement.js';
import { State, type WorkshopEvent } from './state.js';

const ERASED = '(an erased request)';

/** A workspace with its ledger, read once and kept in step with what is recorded through it. */
export class Book {
  readonly state = new State();
  /** Texts that quote prompts. They stay outside the ledger, so that they can be erased. */
  readonly requests = new Map<string, string>();
  readonly declared: Declared;
  private isErased?: (file: string) => boolean;

  constructor(
    readonly context: Context,
    readonly workspace: Workspace,
    /** Events then reach the state, and never the disk. */
    readonly dryRun = false,
  ) {
    this.declared = new Declared(context, workspace);
    this.catchUp();
  }

  private catchUp(): void {
    replayLedger(this.workspace.folder, (event) => {
      if (event.sequence > this.state.sequence) this.state.apply(event);
    });
  }

  /** Records the events that `draft` makes of the state as it is under the ledger's lock. */
  async record(draft: () => readonly WorkshopEvent[]): Promise<void> {
    const { context, workspace, state } = this;
    // A draft that is refused, or has nothing to say, must not leave a workspace behind.
    const drafts = draft();
    if (drafts.length === 0) return;
    if (this.dryRun) {
      const at = new Date(context.now()).toISOString();
      for (const event of redactData(drafts))
        state.apply({ ...event, at, sequence: state.sequence + 1, hash: state.anchor });
      return;
    }
    const events = await appendEvents<unknown>(context, ensureWorkspace(workspace).folder, () => {
      if ((readHead(workspace.folder)?.events ?? 0) === state.sequence) return drafts;
      this.catchUp();
      return draft();
    });
    for (const event of events) state.apply(event);
  }

  requestFile(name: string): string {
    return path.join(this.workspace.folder, 'requests', `${path.basename(name)}.txt`);
  }

  private readRequest(name: string): void {
    const file = this.requestFile(name);
    this.isErased ??= erasedTest(this.context);
    try {
      if (!this.isErased(file)) this.requests.set(name, readText(file, 4 * MAX_TEXT_LENGTH));
      else if (!this.dryRun) fs.rmSync(file);
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }

  private requestText(name: string): string {
    if (!this.requests.has(name)) this.readRequest(name);
    return this.requests.get(name) ?? ERASED;
  }

  private withText(requirement: Requirement): Requirement {
    return requirement.request ? { ...requirement, text: this.requestText(requirement.request) } : requirement;
  }

  /** Every requirement, the waived too, in the order in which they were added. */
  get requirements(): Requirement[] {
    return Array.from(this.state.requirements.values(), (requirement) => this.withText(requirement));
  }

  get applicable(): Requirement[] {
    return this.requirements.filter(({ waiver }) => !waiver);
  }

  requirement(id: string): Requirement {
    const requirement = this.state.requirements.get(keyOf(id));
    if (requirement) return this.withText(requirement);
    throw new SkillwrightError({
      code: 'requirement_not_found',
      message: `There is no requirement "${shorten(id, 60)}".`,
      hint: 'See them with `skillwright requirement list`.',
    });
  }
}
