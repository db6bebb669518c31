// What an agent is given when it asks for a skill.

import fs from 'node:fs';
import { sha256 } from '../files/digest.js';
import { isPrivatePath } from '../files/private-names.js';
import type { HostId } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { type Page, pageOf } from '../text/pages.js';
import { groupBy, tally } from '../text/tally.js';
import { preferred } from './find.js';
import { likenessOf } from './likeness.js';
import { LiveLibrary } from './live.js';
import { isExplicitOnly, isOfferable, type Policy, refusalOf } from './policy.js';
import { type ReadSkill, readForUse, withContents } from './show.js';
import type { Skill } from './skill.js';
import { readSkillFile } from './skill-file.js';

const FILES_SHOWN = 100;

function continuation({ page, pages }: Page, skill: Skill, file: string): string {
  const call = JSON.stringify({ skill: skill.id, path: file, page: page + 1 });
  return page < pages ? `\n\n[Page ${page} of ${pages}. For the rest, call read_skill_file with ${call}.]` : '';
}

/** Serves one host, or any, from the library as it is at each call. */
export class SkillServer {
  private readonly library: LiveLibrary;

  constructor(
    context: Context,
    private readonly host?: HostId,
  ) {
    this.library = new LiveLibrary(context);
  }

  /** Gives a way to tell whether the library has changed from what it is now. */
  watch(): () => boolean {
    return this.library.watch();
  }

  /** The skills that the model may choose, and those that only the user may. Of copies, it is the host's own or else the project's. */
  available(): { automatic: Skill[]; explicit: Skill[] } {
    const { skills, survey } = this.library.current();
    const usable = skills.filter((skill) => !skill.sample && !refusalOf(survey.policy, skill, this.host));
    const distinct = (isMeant: typeof isOfferable): Skill[] => {
      const meant = usable.filter((skill) => isMeant(survey.policy, skill, this.host));
      const named = tally(meant.map(({ name }) => name));
      const keyOf = (skill: Skill): string => (named.get(skill.name) === 1 ? skill.id : likenessOf(skill));
      return [...groupBy(meant, keyOf).values()].flatMap((copies) => {
        if (copies.length === 1) return copies;
        const best = preferred(copies, survey.policy, this.host);
        return best.find(({ scope }) => scope === 'project') ?? best.slice(0, 1);
      });
    };
    return { automatic: distinct(isOfferable), explicit: distinct(isExplicitOnly) };
  }

  /** The skill's original text under a few lines that say what and where it is. */
  load(typed: string, { namedByUser = false } = {}): string {
    const skill = withContents(this.open(typed, namedByUser).skill);
    const file = skill.path.slice(skill.folder.length + 1);
    // Only a known host is known to cut a long result.
    const page = this.host ? pageOf(skill.text, 1) : { text: skill.text, page: 1, pages: 1 };
    const files = skill.files.filter((name) => !isPrivatePath(name));
    const more = skill.omitted + Math.max(0, files.length - FILES_SHOWN);
    return [
      `Skill: ${skill.name} (id ${skill.id})`,
      `Digest: sha256:${sha256(fs.readFileSync(skill.path))}`,
      `Base directory for this skill: ${skill.folder}`,
      `Files, which read_skill_file reads: ${JSON.stringify(files.slice(0, FILES_SHOWN))}${more > 0 ? ` and ${more} more` : ''}`,
      '',
      page.text + continuation(page, skill, file),
    ].join('\n');
  }

  readFile(typed: string, file: string, pageNumber: number): string {
    const { policy, skill } = this.open(typed, true);
    const page = pageOf(readSkillFile(policy, skill, file), pageNumber);
    if (page.page <= page.pages) return page.text + continuation(page, skill, file);
    throw new SkillwrightError({
      code: 'no_such_page',
      message: `The file ends on page ${page.pages}.`,
      hint: 'Ask for an earlier page.',
    });
  }

  private open(typed: string, namedByUser: boolean): { policy: Policy; skill: ReadSkill } {
    const { policy, skill: found } = this.library.find(typed, this.host);
    const skill = readForUse(policy, found, this.host);
    if (namedByUser || !isExplicitOnly(policy, skill, this.host)) return { policy, skill };
    throw new SkillwrightError({
      code: 'explicit_only',
      kind: 'blocked',
      message: `The skill ${skill.name} is used only when the user asks for it by name.`,
      hint: 'If they did, call load_explicit_skill; otherwise go on without it.',
    });
  }
}
