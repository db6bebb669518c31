// Which skills a tool call loads, on any host.
import path from 'node:path';
import type { Call, Outcome, SkillLoad } from '../hosts/events.js';
import { ourTool } from '../hosts/mcp-names.js';
import { fields, lastPart, text } from '../hosts/records.js';
import { commandsIn } from '../text/shell.js';
import { groupBy } from '../text/tally.js';

const SKILL_FILE = /(?:^|[\\/])SKILL\.md$/;
const PRINTS_A_FILE = /^(?:cat|bat|sed|awk|head|tail|less|more|nl|type|gc|get-content)$/;
/** A deeper folder counts as unknown, or a script of many `cd`s would take quadratic time. */
const MAX_FOLDER_LENGTH = 500;
/** More than anyone names in a loop or in braces. */
const MAX_SPELLINGS = 50;
const BRACES = /(?<!\$)\{([^{},]*,[^{}]*)\}/;
/** As the programs that print a file complain, in English and Chinese. */
const COMPLAINT =
  /no such file|cannot (?:open|find|read|access)|can't (?:open|read)|does not exist|permission denied|没有那个文件|找不到/i;
const FRONTMATTER = /^[\s\d:→|]{0,16}description:/m;
const MAX_OUTPUT_LENGTH = 200_000;

/** Where a recorded path leads from a folder, on any platform. */
export function within(folder: string, file: string): string {
  const portable = (recorded: string): string => recorded.replace(/^file:\/\//, '').replaceAll('\\', '/');
  return /^(?:[\\/~$%]|\w:|file:)/.test(file) ? portable(file) : path.posix.join(portable(folder), portable(file));
}

function readOf(folder: string, file: string): SkillLoad[] {
  // A pattern surveys many skills and loads none.
  if (!SKILL_FILE.test(file) || /[*?]/.test(file)) return [];
  const skillFolder = path.posix.dirname(within(folder, file));
  const skill = lastPart(skillFolder);
  // A variable does not say which skill it stands for.
  return /[${]/.test(skill) ? [] : [{ skill, route: 'read', folder: skillFolder }];
}

/** The variable of the latest `for`, and its values. */
type Loop = [variable?: string, ...values: string[]];

/** What a word stands for, in a loop and with one pair of braces. */
function spellingsOf(word: string, [variable, ...values]: Loop): string[] {
  if (!SKILL_FILE.test(word) && word.replace(/[${}]/g, '') !== variable) return [];
  const filled = values.map((value) =>
    word.replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced, bare) => ((braced ?? bare) === variable ? value : whole)),
  );
  return [...new Set([word, ...filled])]
    .flatMap(
      (one) =>
        BRACES.exec(one)?.[1]
          ?.split(',', MAX_SPELLINGS)
          .map((part) => one.replace(BRACES, () => part)) ?? one,
    )
    .slice(0, MAX_SPELLINGS);
}

function readsIn(script: string, startFolder: string): SkillLoad[] {
  let folder = startFolder;
  let loop: Loop = [];
  return commandsIn(script).flatMap(({ program, words, inputs }) => {
    if (program === 'for') loop = [words[0], ...words.slice(2, 2 + MAX_SPELLINGS)];
    if (program === 'cd') folder = within(folder, words[0] ?? '~');
    if (folder.length > MAX_FOLDER_LENGTH) folder = '';
    const editsInPlace = program === 'sed' && words.some((word) => /^(?:-i|--in-place)/.test(word));
    return PRINTS_A_FILE.test(program) && !editsInPlace
      ? [...words, ...inputs].flatMap((word) => spellingsOf(word, loop)).flatMap((file) => readOf(folder, file))
      : [];
  });
}

/** `folder` is where the call ran. */
export function skillsLoadedBy({ tool, action, target, input }: Call, folder: string): SkillLoad[] {
  if (action === 'skill') return target ? [{ skill: target, route: 'tool' }] : [];
  if (action === 'read') return readOf(folder, target);
  if (action === 'shell') return target.includes('SKILL.md') ? readsIn(target, folder) : [];
  const ours = ourTool(tool);
  const { skill, path: file } = fields(input);
  const loads = ours === 'read_skill_file' ? file === 'SKILL.md' : ours?.startsWith('load_');
  return loads && text(skill) ? [{ skill: text(skill), route: 'mcp' }] : [];
}

/** A script's exit status is that of its last command, which says little of a read before that. Its output says more. */
export function judgedByOutput(loads: readonly SkillLoad[], whole: string): SkillLoad[] {
  const output = whole.slice(0, MAX_OUTPUT_LENGTH);
  const complaints = output
    .replaceAll('\\', '/')
    .split('\n')
    .filter((line) => line.includes('SKILL.md') && COMPLAINT.test(line));
  const isShown = FRONTMATTER.test(output) || undefined;
  const reads = groupBy(loads, ({ skill }) => skill);
  return loads.map((load) => {
    // A script may try several places for one skill, and a complaint may spell the place in another way.
    const own = complaints.filter((line) => line.includes(`${load.skill}/SKILL.md`));
    const place = `${load.folder?.replace(/^[~$]\w*/, '')}/SKILL.md`;
    const isMissed = own.length >= (reads.get(load.skill)?.length ?? 1) || own.some((line) => line.includes(place));
    return { ...load, isDone: isMissed ? false : isShown };
  });
}

export const hasLoaded = ({ isDone }: SkillLoad, outcome: Outcome): boolean =>
  outcome !== 'denied' && (isDone ?? outcome !== 'failed');
