import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../changes/change.js';
import type { Rename } from '../changes/renames.js';
import { move, setMode, writeFile } from '../changes/steps.js';
import { isInside, realPath } from '../files/paths.js';
import { readBytes } from '../files/read.js';
import type { Found } from '../library/walk.js';
import { whyProtected } from '../settings/protection.js';
import { MAX_SKILL_BYTES, parseDocument, SKILL_FILE, type SkillDocument } from '../skill/document.js';
import { fieldsOf } from '../skill/fields.js';
import type { Context } from '../store/context.js';
import { messageOf } from '../store/errors.js';
import { count } from '../text/format.js';
import type { LintConfig } from './config.js';
import { takeInventory } from './inventory.js';
import { mend } from './mend.js';
import { obstacleTo } from './obstacle.js';
import { FILE_RULES } from './rules/file.js';
import { IDENTITY_RULES } from './rules/identity.js';
import { SCRIPT_RULES } from './rules/scripts.js';
import { Subject } from './subject.js';
import { Ties } from './ties.js';

export interface FixPlan {
  change: Change;
  /** For each skill that changes: the rules that are mended, and what its user should know. */
  fixed: { file: string; rules: string[]; notes: string[] }[];
  /** What had a fix and is not touched, with the reason. With `rules`, the skill's other faults are mended. */
  leftAlone: { file: string; reason: string; rules?: string[] }[];
  /** Each folder that gets a new name, and its new path. */
  renamed: Map<string, string>;
}

/** What lets the file be read is mended before what it says. */
const MENDING_RULES = [...FILE_RULES, ...IDENTITY_RULES, ...SCRIPT_RULES];
/** Their edit of the name and their rename of the folder are one fix, since either alone leaves a mismatch. */
const NAME_RULES = ['name-missing', 'name-invalid', 'name-mismatch'];
const OTHER_RULES = MENDING_RULES.filter(({ id }) => !NAME_RULES.includes(id));

/** Where only the letter case changes it goes by a third name, since many disks take the two for one. */
function rename(from: string, to: string): Step[] {
  const between = `${to}.renaming`;
  return from.toLowerCase() === to.toLowerCase() ? [move(from, between), move(between, to)] : [move(from, to)];
}

const namingOf = (document: SkillDocument, folder: string): Rename['from'] => ({
  name: fieldsOf(document, path.basename(folder)).name,
  folder,
});

class Planner {
  readonly steps: Step[] = [];
  readonly fixed: FixPlan['fixed'] = [];
  readonly leftAlone: FixPlan['leftAlone'] = [];
  readonly renamed = new Map<string, string>();
  readonly renames: Rename[] = [];

  constructor(
    private readonly context: Context,
    private readonly ties: Ties,
  ) {}

  plan(found: Found, config: LintConfig): void {
    const { file } = found;
    const before = readBytes(file, MAX_SKILL_BYTES);
    const subject = new Subject(found, parseDocument(before), takeInventory(found));
    const whole = mend(subject, before, MENDING_RULES, config);
    const wanted = whole.fixes.find((fix) => fix.kind === 'rename-folder')?.name;
    const obstacle =
      whole.fixes.length > 0 &&
      (obstacleTo(subject) ?? whyProtected(this.context, file) ?? this.whyNameStays(subject, whole.bytes, wanted));
    if (obstacle) {
      this.leftAlone.push({ file, reason: obstacle });
      return;
    }
    const tie = wanted && this.whyFolderStays(subject, wanted);
    const { bytes, fixes, dropped } = tie ? mend(subject, before, OTHER_RULES, config) : whole;
    if (!bytes.equals(before)) {
      fs.accessSync(subject.folder, fs.constants.W_OK);
      this.steps.push(writeFile(file, bytes, { before }));
    }
    const decline = (reason: string, rules: string[]) =>
      this.leftAlone.push({
        file,
        reason: fixes.length > 0 ? `${reason}; only its other faults are mended` : reason,
        rules,
      });
    if (dropped.length > 0) decline('an edit would change what the file says', dropped);
    if (tie) decline(`its folder should be called ${wanted}, but ${tie}`, NAME_RULES);
    for (const fix of fixes) {
      if (fix.kind === 'rename-file') this.steps.push(...rename(file, path.join(subject.folder, SKILL_FILE)));
      if (fix.kind === 'make-runnable') this.steps.push(setMode(fix.file, fix.mode));
      if (fix.kind === 'rename-folder')
        this.renamed.set(subject.folder, path.join(path.dirname(subject.folder), fix.name));
    }
    const rules = [...new Set(fixes.map(({ rule }) => rule))];
    if (fixes.length > 0) this.fixed.push({ file, rules, notes: fixes.flatMap(({ note }) => note ?? []) });
    const from = namingOf(subject.document, subject.folder);
    const to = namingOf(parseDocument(bytes), this.renamed.get(subject.folder) ?? subject.folder);
    if (from.name !== to.name || from.folder !== to.folder) this.renames.push({ from, to });
  }

  private whyNameStays({ found, folder, document }: Subject, mended: Buffer, wanted?: string): string | undefined {
    const { name } = document.frontmatter;
    if (parseDocument(mended).frontmatter.name === name) return undefined;
    // With another skill's name, one of the two would hide the other.
    if (wanted && this.isTaken(folder, wanted)) return `its name should change, but ${wanted} is taken`;
    const tie = name === undefined ? undefined : this.ties.toName(found.file);
    return tie && `its name should change, but ${tie}`;
  }

  private isTaken(folder: string, name: string): boolean {
    const to = path.join(path.dirname(folder), name);
    return (fs.existsSync(to) && realPath(to) !== folder) || [...this.renamed.values()].includes(to);
  }

  private whyFolderStays(subject: Subject, name: string): string | undefined {
    const { folder } = subject;
    if (this.isTaken(folder, name)) return `${name} is taken`;
    const isInUse = isInside(folder, this.context.cwd) || fs.existsSync(path.join(folder, '.git'));
    return isInUse ? 'it is the working folder or a repository' : this.ties.toFolder(subject);
  }
}

/** One change that mends all that can be mended safely. `folders` are those in which the skills were found. */
export function planFixes(
  context: Context,
  skills: readonly { found: Found; config: LintConfig }[],
  folders: readonly string[] = [],
  ties: Ties = new Ties(context, folders),
): FixPlan {
  const planner = new Planner(context, ties);
  for (const { found, config } of skills) {
    try {
      planner.plan(found, config);
    } catch (error) {
      planner.leftAlone.push({ file: found.file, reason: messageOf(error) });
    }
  }
  const { steps, fixed, leftAlone, renamed, renames } = planner;
  // Folders move last, the inner before the outer, so that every earlier step finds its file.
  const moves = [...renamed].sort(([a], [b]) => b.length - a.length).flatMap(([from, to]) => rename(from, to));
  return {
    // Those who only ask what could be mended are spared the reading of the library.
    get change() {
      return {
        title: `Fix ${count(fixed.length, 'skill')}`,
        steps: [...steps, ...moves],
        ...(renames.length > 0 && { renames: ties.withoutKeptNames(renames) }),
      };
    },
    fixed,
    leftAlone,
    renamed,
  };
}
