import fs from 'node:fs';
import path from 'node:path';
import { readText } from '../files/read.js';
import type { Found } from '../library/walk.js';
import { MAX_SKILL_BYTES, type SkillDocument } from '../skill/document.js';
import type { Entry } from '../skill/entry-repair.js';
import { splitEntries } from '../skill/frontmatter.js';
import { type Diagnostic, diagnose } from '../store/errors.js';
import type { Inventory } from './inventory.js';
import { type Link, localLinks } from './markdown.js';
import { Page } from './page.js';
import { isScript, type Script, scriptOf } from './scripts.js';

const TEXT_FILE =
  /(?:\.(?:md|mdx|txt|json|ya?ml|toml|ini|cfg|conf|pem|key|[cm]?[jt]s|py|rb|sh|bash|zsh|ps1)|\/\.env[^/]*|\/[^./]+)$/i;

/** A skill as the rules see it. Whatever costs time is worked out once, when a rule first asks. */
export class Subject {
  readonly folder: string;
  readonly main: Page;
  /** Its text files that could not be read. Complete once `others` has been asked for. */
  readonly unread: Diagnostic[] = [];
  private readonly known: {
    entries?: Entry[];
    others?: Map<string, Page>;
    scripts?: Script[];
    links?: [Page, Link][];
  } = {};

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

  /** Where a top-level key stands. Of two, the one that counts. */
  entry(key: string): Entry | undefined {
    const { text, yaml } = this.document;
    this.known.entries ??= yaml ? splitEntries(text, yaml) : [];
    return this.known.entries.findLast((entry) => entry.key.toLowerCase() === key.toLowerCase());
  }

  offsetOf(key: string): number {
    return this.entry(key)?.start ?? 0;
  }

  /** Its other text files, by path from the folder. */
  get others(): ReadonlyMap<string, Page> {
    this.known.others ??= new Map(
      [...this.inventory.entries].flatMap(([route, { file, kind }]) => {
        const page = kind === 'file' && TEXT_FILE.test(`/${route}`) ? this.read(file) : undefined;
        return page ? [[route, page]] : [];
      }),
    );
    return this.known.others;
  }

  get scripts(): readonly Script[] {
    this.known.scripts ??= [...this.others]
      .filter(([route, page]) => isScript(route, page))
      .map(([route, page]) => scriptOf(route, page, fs.statSync(page.file, { throwIfNoEntry: false })?.mode ?? 0));
    return this.known.scripts;
  }

  /** The links to files in its instructions and references. Templates and samples link to what they will become. */
  get links(): readonly [Page, Link][] {
    if (!this.known.links) {
      const references = [...this.others].filter(([route]) => /^(?:references?\/.*|[^/]*)\.md$/i.test(route));
      const pages = [
        this.main,
        ...references.filter(([route]) => !/^readme|template/i.test(route)).map(([, page]) => page),
      ];
      this.known.links = pages.flatMap((page) => localLinks(page).map((link): [Page, Link] => [page, link]));
    }
    return this.known.links;
  }

  private read(file: string): Page | undefined {
    try {
      const text = readText(file, MAX_SKILL_BYTES);
      return text.slice(0, 1024).includes('\0') ? undefined : new Page(file, text);
    } catch (error) {
      this.unread.push(diagnose(file, error));
      return undefined;
    }
  }
}
