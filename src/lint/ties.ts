// What knows a skill by its name or its folder, and would lose it to a fix that renames it.
import fs from 'node:fs';
import path from 'node:path';
import type { Rename } from '../changes/renames.js';
import { namesIn } from '../files/folders.js';
import { isInside, realPath } from '../files/paths.js';
import { readText } from '../files/read.js';
import { routeFrom } from '../files/spelling.js';
import { stampOf, type Watched } from '../files/stamp.js';
import { HOSTS } from '../hosts/table.js';
import { type Library, loadLibrary } from '../library/library.js';
import type { Scan } from '../library/scan.js';
import type { Root } from '../library/skill.js';
import { namedShelf, type Survey, surveyLibrary } from '../library/survey.js';
import { type Found, type Place, walkRoots } from '../library/walk.js';
import { MAX_SKILL_BYTES, SKILL_FILE } from '../skill/document.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { besideSkill, homeWorkspaceOf, isWorkspace } from '../workspace/workspace.js';
import { foldersNamed, tagOf } from './named-folders.js';
import type { Subject } from './subject.js';

/** The files of those among the skills that are reached through a link. */
function linkedAmong(skills: readonly Found[], roots: readonly Root[]): string[] {
  const tops = roots.map((root) => realPath(root.path) ?? root.path);
  const isByLink = (file: string, { root, route }: Place): boolean =>
    route
      ? `${tops[root]}${path.sep}${route.replaceAll('/', path.sep)}` !== path.dirname(file)
      : fs.lstatSync(roots[root]?.path ?? '').isSymbolicLink();
  return skills.filter(({ file, places }) => places.some((place) => isByLink(file, place))).map(({ file }) => file);
}

/** What a lint has just found out, and so need not be read again. */
interface AtHand {
  scans: readonly Scan[];
  /** By a skill's file, the tags of the folders beside it that it has a path to. */
  named: ReadonlyMap<string, readonly number[]>;
}

/** Each answer completes "... but". Nothing is read until a fix would rename something. */
export class Ties {
  /** What was searched for links and paths, besides what was at hand. */
  readonly searched: Watched[] = [];
  private loaded: Library | undefined;
  private surveyed: Survey | undefined;
  private readonly neighbours = new Map<string, Map<number, string>>();
  private linked: string[] | undefined;

  /** `folders` are those in which the skills were found. */
  constructor(
    private readonly context: Context,
    private readonly folders: readonly string[],
    private readonly atHand: AtHand = { scans: [], named: new Map() },
  ) {}

  private get survey(): Survey {
    this.surveyed ??= surveyLibrary({ ...this.context, roots: [] });
    return this.surveyed;
  }

  private get library(): Library {
    this.loaded ??= loadLibrary({ ...this.context, roots: [] });
    return this.loaded;
  }

  /** What is kept under a name stays with an installed skill that goes on having it. */
  withoutKeptNames(renames: readonly Rename[]): Rename[] {
    const leaving = new Set(renames.flatMap(({ from, to }) => (from.name === to.name ? [] : from.folder)));
    const staying =
      leaving.size > 0 ? this.library.skills.filter((skill) => !leaving.has(path.dirname(skill.path))) : [];
    const kept = new Set(staying.map(({ name }) => name));
    return renames.map(({ from, to }) => ({ from: kept.has(from.name) ? { ...from, name: to.name } : from, to }));
  }

  /** A switch that goes by a name would no longer hold, and the skill would come back on. */
  toName(file: string): string | undefined {
    if (Object.keys(this.survey.policy.hosts).length === 0) return undefined;
    const { hosts = [] } = this.library.skills.find((skill) => skill.path === file) ?? {};
    const off = hosts.find(({ state }) => state === 'off' || state === 'manual');
    return off && `the settings of ${HOSTS[off.host].title} switch it off under its present name`;
  }

  /** For the tag of each folder in `parent` that the SKILL.md of a skill there has a path to, one such file. */
  private namedIn(parent: string): Map<number, string> {
    const read = (file: string): number[] => {
      this.searched.push([[file, stampOf(file)]]);
      return foldersNamed(parent, attempt([], file, () => readText(file, MAX_SKILL_BYTES)) ?? '');
    };
    const named = new Map<number, string>();
    for (const one of namesIn(parent)) {
      const file = parent + path.sep + one + path.sep + SKILL_FILE;
      for (const tag of this.atHand.named.get(file) ?? read(file)) named.set(tag, file);
    }
    return named;
  }

  /** One of its own files, or the SKILL.md of a skill beside it, that has a path to the folder. */
  private fileNaming({ folder, main, others }: Subject): string | undefined {
    const [parent, tag] = [path.dirname(folder), tagOf(folder)];
    const beside = this.neighbours.get(parent) ?? this.namedIn(parent);
    this.neighbours.set(parent, beside);
    const pages = [main, ...others.values()];
    return beside.get(tag) ?? pages.findLast(({ text }) => foldersNamed(parent, text).includes(tag))?.file;
  }

  private linkedUnder(roots: readonly Root[]): string[] {
    const { scans } = this.atHand;
    const scanned = new Set(scans.flatMap(({ shelf }) => shelf.roots.map((root) => root.path)));
    const rest = roots.filter((root) => !scanned.has(root.path));
    const { found, outer, inner } = walkRoots(rest, () => true);
    this.searched.push(outer, inner);
    const skillsOf = ({ keys, at }: Scan): Found[] => Array.from(keys, (_, position) => at(position));
    return [...linkedAmong(found, rest), ...scans.flatMap((scan) => linkedAmong(skillsOf(scan), scan.shelf.roots))];
  }

  toFolder(subject: Subject): string | undefined {
    const { folder, found } = subject;
    if ([besideSkill(folder), homeWorkspaceOf(this.context, folder)].some(isWorkspace))
      return 'its workspace goes by its present name';
    const { shelves, registry } = this.survey;
    const roots = shelves.flatMap((shelf) => shelf.roots);
    this.linked ??= this.linkedUnder([...roots, ...namedShelf(this.folders).roots]);
    if (this.linked.some((linked) => isInside(folder, linked))) return 'a link leads to it';
    const known = [
      ...roots.map((root) => root.path),
      // Marks follow a rename, and a registration does not.
      ...Object.values(registry.skills).flatMap((one) => (one.source && one.folder) || []),
    ];
    if (known.some((place) => isInside(folder, place)))
      return "Skillwright's registry or settings know it by its present path";
    const naming = this.fileNaming(subject);
    return naming
      ? `${routeFrom(path.dirname(folder), naming)} has a path through its present name`
      : this.toName(found.file);
  }
}
