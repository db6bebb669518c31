// Which skills a tool call loads, on any host.
import path from 'node:path';
import type { Call, SkillLoad } from '../hosts/events.js';
import { ourTool } from '../hosts/mcp-names.js';
import { fields, lastPart, text } from '../hosts/records.js';
import { commandsIn } from '../text/shell.js';

const SKILL_FILE = /(?:^|[\\/])SKILL\.md$/;
const PRINTS_A_FILE = /^(?:cat|bat|sed|awk|head|tail|less|more|nl|type|gc|get-content)$/;
/** A deeper folder counts as unknown, or a script of many `cd`s would take quadratic time. */
const MAX_FOLDER_LENGTH = 500;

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

function readsIn(script: string, startFolder: string): SkillLoad[] {
  let folder = startFolder;
  return commandsIn(script).flatMap(({ program, words, inputs }) => {
    if (program === 'cd') folder = within(folder, words[0] ?? '~');
    if (folder.length > MAX_FOLDER_LENGTH) folder = '';
    const editsInPlace = program === 'sed' && words.some((word) => /^(?:-i|--in-place)/.test(word));
    return PRINTS_A_FILE.test(program) && !editsInPlace
      ? [...words, ...inputs].flatMap((word) => readOf(folder, word))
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
