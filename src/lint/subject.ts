import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read.js';
import type { Found } from '../library/walk.js';
import { MAX_SKILL_BYTES, readDocument, type SkillDocument } from '../skill/document.js';
import type { Entry } from '../skill/entry-repair.js';
import type { FaultKind } from '../skill/fault.js';
import { splitEntries } from '../skill/frontmatter.js';
import { attempt } from '../store/attempt.js';
import type { Diagnostic } from '../store/errors.js';
import { type Inventory, takeInventory } from './inventory.js';
import { isBinary, mayBeText, Page } from './page.js';
import { isScript, type Script, scriptOf } from './scripts.js';

/** A skill as the rules see it. Whatever costs time is worked out once, when a rule first asks. */
export class Subject {
  readonly folder: string;
  readonly main: Page;
  private readonly known = new Map<unknown, unknown>();

  constructor(
    readonly found: Found,
    readonly document: SkillDocument,
    readonly inventory: Inventory,
  ) {
    this.folder = path.dirname(found.file);
    this.main = new Page(found.file, document.text, document.bodyStart);
  }

  /** The text under a key, or nothing where the key is absent or holds something else. */
  text(key: string): string {
    const value = this.document.frontmatter[key];
    return typeof value === 'string' ? value.trim() : '';
  }

  hasFault(kind: FaultKind): boolean {
    return this.document.faults.some((fault) => fault.kind === kind);
  }

  /** The result of the work, which rules that share it get for the price of one. */
  once<Result>(work: (subject: Subject) => Result): Result {
    if (!this.known.has(work)) this.known.set(work, work(this));
    return this.known.get(work) as Result;
  }

  /** Where a top-level key stands. Of two, the one that counts. */
  entry(key: string): Entry | undefined {
    return this.once(entriesOf).findLast((entry) => entry.key.toLowerCase() === key.toLowerCase());
  }

  offsetOf(key: string): number {
    const { text, yaml, faults } = this.document;
    const plain = faults.length === 0 ? text.slice(0, yaml?.end ?? 0).indexOf(`\n${key}:`) : -1;
    return plain >= 0 ? plain + 1 : (this.entry(key)?.start ?? 0);
  }

  /** Its other text files, by path from the folder. */
  get others(): ReadonlyMap<string, Page> {
    return this.once(readOthers).pages;
  }

  /** Those that turned out not to be text. Only the safety rules read them. */
  get binaries(): ReadonlyMap<string, Page> {
    return this.once(readOthers).binaries;
  }

  /** Those that could not be read. */
  get unread(): readonly Diagnostic[] {
    return this.once(readOthers).unread;
  }

  get scripts(): readonly Script[] {
    return this.once(scriptsOf);
  }
}

/** Throws where the skill's file cannot be read. */
export function subjectOf(found: Found): Subject {
  const inventory = takeInventory(found);
  return new Subject(found, readDocument(found.file), inventory);
}

function entriesOf({ document: { text, yaml } }: Subject): Entry[] {
  return yaml ? splitEntries(text, yaml) : [];
}

function readOthers({ inventory }: Subject) {
  const pages = new Map<string, Page>();
  const binaries = new Map<string, Page>();
  const unread: Diagnostic[] = [];
  for (const [route, { file, kind }] of inventory.entries) {
    if (kind !== 'file' || !mayBeText(route)) continue;
    const page = attempt(unread, file, () => new Page(file, readText(file, MAX_SKILL_BYTES)));
    if (page) (isBinary(page) ? binaries : pages).set(route, page);
  }
  return { pages, binaries, unread };
}

function scriptsOf({ others }: Subject): Script[] {
  return [...others]
    .filter(([route, page]) => isScript(route, page))
    .map(([route, page]) => scriptOf(route, page, fs.statSync(page.file, { throwIfNoEntry: false })?.mode ?? 0));
}
