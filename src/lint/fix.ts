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
import type { Fix } from './rule.js';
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
    const { bytes, fixes, dropped } = mend(subject, before, MENDING_RULES, config);
    const obstacle =
      fixes.length > 0 &&
      (obstacleTo(subject) ?? whyProtected(this.context, file) ?? this.whyNameStays(subject, bytes, fixes));
    if (obstacle) {
      this.leftAlone.push({ file, reason: obstacle });
      return;
    }
    if (!bytes.equals(before)) {
      fs.accessSync(subject.folder, fs.constants.W_OK);
      this.steps.push(writeFile(file, bytes, { before }));
    }
    if (dropped.length > 0)
      this.leftAlone.push({ file, reason: 'an edit would change what the file says', rules: dropped });
    const taken = fixes.filter((fix) => {
      if (fix.kind === 'rename-file') this.steps.push(...rename(file, path.join(subject.folder, SKILL_FILE)));
      if (fix.kind === 'make-runnable') this.steps.push(setMode(fix.file, fix.mode));
      return fix.kind !== 'rename-folder' || this.renameFolder(subject, fix.name, fix.rule);
    });
    const rules = [...new Set(taken.map(({ rule }) => rule))];
    if (taken.length > 0) this.fixed.push({ file, rules, notes: taken.flatMap(({ note }) => note ?? []) });
    const from = namingOf(subject.document, subject.folder);
    const to = namingOf(parseDocument(bytes), this.renamed.get(subject.folder) ?? subject.folder);
    if (from.name !== to.name || from.folder !== to.folder) this.renames.push({ from, to });
  }

  private whyNameStays(
    { found, folder, document }: Subject,
    mended: Buffer,
    fixes: readonly Fix[],
  ): string | undefined {
    const { name } = document.frontmatter;
    if (parseDocument(mended).frontmatter.name === name) return undefined;
    // With another skill's name, one of the two would hide the other.
    const wanted = fixes.find((fix) => fix.kind === 'rename-folder')?.name;
    if (wanted && this.isTaken(folder, wanted)) return `its name should change, but ${wanted} is taken`;
    const tie = name === undefined ? undefined : this.ties.toName(found.file);
    return tie && `its name should change, but ${tie}`;
  }

  private isTaken(folder: string, name: string): boolean {
    const to = path.join(path.dirname(folder), name);
    return (fs.existsSync(to) && realPath(to) !== folder) || [...this.renamed.values()].includes(to);
  }

  private renameFolder(subject: Subject, name: string, rule: string): boolean {
    const { folder, found } = subject;
    const to = path.join(path.dirname(folder), name);
    const isInUse = isInside(folder, this.context.cwd) || fs.existsSync(path.join(folder, '.git'));
    const reason =
      (this.isTaken(folder, name) && `${name} is taken`) ||
      (isInUse && 'it is the working folder or a repository') ||
      this.ties.toFolder(subject);
    if (reason)
      this.leftAlone.push({
        file: found.file,
        reason: `its folder should be called ${name}, but ${reason}`,
        rules: [rule],
      });
    else this.renamed.set(folder, to);
    return !reason;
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
