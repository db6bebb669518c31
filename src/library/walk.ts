import fs from 'node:fs';
import path from 'node:path';
import { realPath } from '../files/paths.js';
import { stampOf, type Watched } from '../files/stamp.js';
import { SKIPPED_FOLDERS } from '../skill/contents.js';
import { SKILL_FILE } from '../skill/document.js';
import { OPENAI_FILE } from '../skill/names.js';
import { attempt } from '../store/attempt.js';
import type { Diagnostic } from '../store/errors.js';
import { formatNumber } from '../text/format.js';
import { WORKSPACE_MARKER } from '../workspace/marker.js';
import type { Root } from './skill.js';
import { strayAt } from './strays.js';

/** One way to reach a skill. */
export interface Place {
  /** The root's position in the shelf. */
  root: number;
  /** From the root to the skill's folder, or to a command's file, with `/`. Empty where the root is the skill. */
  route: string;
  /** How much of the route leads to the skill that it lies inside, if it does. */
  outer?: number;
}

/** A skill on disk, not yet read. */
export interface Found {
  /** Its Markdown file, in its real folder. */
  file: string;
  places: Place[];
  linkedFile?: true;
  /** The stamp of its `agents/openai.yaml`, if it has one. */
  openAiStamp?: number;
  /** The stamp of its folder, if that holds nothing else, which spares listing it again. */
  aloneStamp?: number;
}

export interface Walk {
  found: Found[];
  /** The folders that a new skill can appear in. */
  outer: Watched;
  /** The skills' own folders and what else inside them matters. */
  inner: Watched;
  diagnostics: Diagnostic[];
}

interface Stop extends Place {
  real: string;
  depth: number;
}

const MAX_DEPTH = 12;
const MAX_FOLDERS_PER_ROOT = 2_000_000;

function isWorkspace(folder: string, entries: readonly fs.Dirent[], isSkill: boolean): boolean {
  if (entries.some(({ name }) => name === WORKSPACE_MARKER)) return true;
  if (isSkill || !folder.endsWith('-workspace')) return false;
  const hasResults = entries.some(({ name }) => /^(?:iteration-\d+|skill-snapshot)$/.test(name));
  return hasResults || fs.existsSync(path.join(folder.slice(0, -'-workspace'.length), SKILL_FILE));
}

function skillFileAmong(entries: readonly fs.Dirent[], isNested: boolean): fs.Dirent | undefined {
  const named = entries.filter((entry) => entry.name.toLowerCase() === 'skill.md' && !entry.isDirectory());
  // Inside a skill, a `skill.md` is more likely a page about skills.
  return named.find(({ name }) => name === SKILL_FILE) ?? (isNested ? undefined : named[0]);
}

class Walker implements Walk {
  readonly found: Found[] = [];
  readonly outer: Watched = [];
  readonly inner: Watched = [];
  readonly diagnostics: Diagnostic[] = [];
  private readonly byFile = new Map<string, Found>();
  /** The folders seen under the current root, each with the skill that it is, if any. */
  private visited = new Map<string, Found | undefined>();
  private queue: Stop[] = [];

  constructor(private readonly isAllowed: (real: string, root: Root) => boolean) {}

  walk(root: Root, position: number): void {
    this.visited = new Map();
    this.queue = [];
    const real = this.resolve(root.path, root);
    if (real) this.queue.push({ root: position, route: '', real, depth: 0 });
    for (const stop of this.queue) {
      if (this.visited.size >= MAX_FOLDERS_PER_ROOT) {
        this.report(
          'too_many_folders',
          root.path,
          `holds more than ${formatNumber(MAX_FOLDERS_PER_ROOT)} folders; the rest were not searched`,
          'Remove any link in it to a large tree.',
        );
        return;
      }
      if (this.visited.has(stop.real)) this.visited.get(stop.real)?.places.push(placeOf(stop));
      else this.visit(stop, root);
    }
  }

  private report(code: string, file: string, what: string, hint: string): void {
    this.diagnostics.push({ code, path: file, message: `${file} ${what}.`, hint });
  }

  /** Where a link leads, if anywhere that the root may reach. */
  private resolve(link: string, root: Root): string | undefined {
    const real = realPath(link);
    if (real === undefined)
      this.report('dead_link', link, 'is a link that leads nowhere', 'Remove the link, or restore what it pointed to.');
    else if (this.isAllowed(real, root)) return real;
    else
      this.report(
        'leaves_project',
        link,
        'leads out of the project, so it is not read',
        'Copy the skill into the project, or register it with `skillwright add`.',
      );
    return undefined;
  }

  private visit(stop: Stop, root: Root): void {
    this.visited.set(stop.real, undefined);
    const stamp = stampOf(stop.real);
    const entries = this.list(stop.real);
    const skillFile = root.flat ? undefined : skillFileAmong(entries, stop.outer !== undefined);
    const isInner = stop.outer !== undefined || (skillFile !== undefined && stop.depth > 0);
    (isInner ? this.inner : this.outer).push([stop.real, stamp]);
    if (stop.depth > 0 && isWorkspace(stop.real, entries, skillFile !== undefined)) return;
    const found = skillFile && this.add(stop, skillFile, root, entries);
    if (found && entries.length === 1) found.aloneStamp = stamp;
    if (found) this.visited.set(stop.real, found);

    const isHostRoot = Object.keys(root.readers).length > 0;
    if (!skillFile && !isInner && !root.flat) {
      const files = entries.filter((entry) => entry.isFile());
      this.diagnostics.push(...files.flatMap(({ name }) => strayAt(stop.real, name, stop.depth, isHostRoot) ?? []));
    }
    // Archives and caches hide behind a dot; a repository's `.claude/skills` does not.
    const isDotted = stop.route.startsWith('.', stop.route.lastIndexOf('/') + 1);
    const below = isDotted ? entries.filter(({ name }) => name === 'skills' && !isHostRoot) : entries;
    const outer = skillFile && !(stop.depth === 0 && isHostRoot) ? stop.route.length : stop.outer;
    for (const entry of below) {
      if (entry === skillFile || SKIPPED_FOLDERS.has(entry.name)) continue;
      const isCommand = root.flat && entry.name.endsWith('.md') && !entry.isDirectory();
      if (!isCommand && !entry.isDirectory() && !entry.isSymbolicLink()) continue;
      const route = stop.route ? `${stop.route}/${entry.name}` : entry.name;
      if (root.except?.includes(route)) continue;
      if (isCommand) this.add({ ...stop, route }, entry, root, []);
      else
        this.descend(
          { root: stop.root, route, outer, real: stop.real + path.sep + entry.name, depth: stop.depth + 1 },
          entry,
          root,
        );
    }
  }

  private descend(stop: Stop, entry: fs.Dirent, root: Root): void {
    const isInSkill = stop.outer !== undefined;
    if (entry.isSymbolicLink()) {
      // A skill's own dead links and linked files are a matter for lint.
      if (isInSkill && !fs.existsSync(stop.real + path.sep)) return;
      (isInSkill ? this.inner : this.outer).push([stop.real, stampOf(stop.real)]);
      const real = this.resolve(stop.real, root);
      if (!real || !fs.existsSync(real + path.sep)) return;
      stop.real = real;
    }
    if (stop.depth <= MAX_DEPTH) this.queue.push(stop);
    else if (!isInSkill)
      this.report(
        'too_deep',
        stop.real,
        `lies more than ${MAX_DEPTH} folders deep and was not searched`,
        'Move its skills nearer the top.',
      );
  }

  private list(folder: string): fs.Dirent[] {
    return attempt(this.diagnostics, folder, () => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  }

  private add(stop: Stop, entry: fs.Dirent, root: Root, siblings: readonly fs.Dirent[]): Found | undefined {
    const file = stop.real + path.sep + entry.name;
    if (entry.isSymbolicLink() && !this.resolve(file, root)) return undefined;
    let found = this.byFile.get(file);
    if (!found) {
      found = { file, places: [] };
      if (entry.isSymbolicLink()) found.linkedFile = true;
      if (siblings.some(({ name }) => name === 'agents')) {
        const openAiFile = path.join(stop.real, OPENAI_FILE);
        found.openAiStamp = stampOf(openAiFile);
        this.inner.push([openAiFile, found.openAiStamp]);
      }
      this.byFile.set(file, found);
      this.found.push(found);
    }
    found.places.push(placeOf(stop));
    return found;
  }
}

function placeOf({ root, route, outer }: Stop): Place {
  return { root, route, outer };
}

/** Finds the skills under the roots, following links where `isAllowed` agrees. One real folder counts once. */
export function walkRoots(roots: readonly Root[], isAllowed: (real: string, root: Root) => boolean): Walk {
  const walker = new Walker(isAllowed);
  for (const [position, root] of roots.entries()) walker.walk(root, position);
  return walker;
}
