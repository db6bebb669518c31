// What knows a skill by its name or its folder, and would lose it to a fix that renames it.
import fs from 'node:fs';
import path from 'node:path';
import type { Rename } from '../changes/renames.js';
import { namesIn } from '../files/folders.js';
import { isInside, realPath } from '../files/paths.js';
import { readText } from '../files/read.js';
import { routeFrom } from '../files/spelling.js';
import { HOSTS } from '../hosts/table.js';
import { type Library, loadLibrary } from '../library/library.js';
import type { Root } from '../library/skill.js';
import { namedShelf, type Survey, surveyLibrary } from '../library/survey.js';
import { type Place, walkRoots } from '../library/walk.js';
import { MAX_SKILL_BYTES, SKILL_FILE } from '../skill/document.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { besideSkill, homeWorkspaceOf, isWorkspace } from '../workspace/workspace.js';
import type { Page } from './page.js';
import type { Subject } from './subject.js';

function linkedSkills(roots: readonly Root[]): string[] {
  const isByLink = (file: string, { root, route }: Place): boolean => {
    const top = roots[root]?.path ?? '';
    return route ? path.join(realPath(top) ?? top, route) !== path.dirname(file) : fs.lstatSync(top).isSymbolicLink();
  };
  const { found } = walkRoots(roots, () => true);
  return found.filter(({ file, places }) => places.some((place) => isByLink(file, place))).map(({ file }) => file);
}

type Named = Pick<Page, 'file' | 'text'>;

/** For each folder in `parent` that a path in the pages may lead to, one such page. A name may have spaces or end at one. */
function foldersNamed(parent: string, pages: readonly Named[]): Map<string, string> {
  const named = new Map<string, string>();
  for (const { file, text } of pages)
    for (const lead of ['..', path.basename(parent)])
      for (const rest of text.replaceAll('\\', '/').split(`${lead}/`).slice(1)) {
        const [whole = ''] = /^[^/\n"'`]{0,255}/.exec(rest) ?? [];
        named.set(whole, file).set(whole.replace(/\.?(?:[\s),;&|].*)?$/, ''), file);
      }
  return named;
}

/** Each answer completes "... but". Nothing is read until a fix would rename something. */
export class Ties {
  private loaded: Library | undefined;
  private surveyed: Survey | undefined;
  private readonly neighbours = new Map<string, Map<string, string>>();
  private linked: string[] | undefined;

  /** `folders` are those in which the skills were found. A hasty look seeks no link, and reads no other skill. */
  constructor(
    private readonly context: Context,
    private readonly folders: readonly string[],
    private readonly isHasty: boolean,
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

  /** One of its own files, or the SKILL.md of a skill beside it, that has a path to the folder. */
  private fileNaming({ folder, main, others }: Subject): string | undefined {
    const [parent, name] = [path.dirname(folder), path.basename(folder)];
    const pageAt = (file: string): Named => ({
      file,
      text: attempt([], file, () => readText(file, MAX_SKILL_BYTES)) ?? '',
    });
    const beside =
      this.neighbours.get(parent) ??
      foldersNamed(
        parent,
        (this.isHasty ? [] : namesIn(parent)).map((one) => pageAt(path.join(parent, one, SKILL_FILE))),
      );
    this.neighbours.set(parent, beside);
    return beside.get(name) ?? foldersNamed(parent, [main, ...others.values()]).get(name);
  }

  toFolder(subject: Subject): string | undefined {
    const { folder, found } = subject;
    if ([besideSkill(folder), homeWorkspaceOf(this.context, folder)].some(isWorkspace))
      return 'its workspace goes by its present name';
    const { shelves, registry } = this.survey;
    const roots = shelves.flatMap((shelf) => shelf.roots);
    this.linked ??= this.isHasty ? [] : linkedSkills([...roots, ...namedShelf(this.folders).roots]);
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
