// Which skills a tool call loads, on any host.
import path from 'node:path';
import type { Call, SkillLoad } from '../hosts/events.js';
import { fields, lastPart, text } from '../hosts/records.js';

/** Each host joins a server's name and a tool's in its own way. */
const OUR_TOOL = /skillwright[_:./]+(load_skill|load_explicit_skill|read_skill_file)$/;
const SKILL_FILE = /(?:^|[\\/])SKILL\.md$/;
const PRINTS_A_FILE = /^(?:cat|bat|sed|awk|head|tail|less|more|nl|type|gc|get-content)$/i;
const WORD = /"([^"]*)"|'([^']*)'|(&&|\|\||[;|\n()]|\d?>>?)|((?:\\ |[^\s"';|&()>])+)/g;
const MAX_COMMAND_LENGTH = 20_000;

/** The simple commands of a script, each as its words, without the files that its output goes to. */
function commandsOf(script: string): string[][] {
  const commands: string[][] = [[]];
  // What follows `<<` is text to be written, not commands.
  const [code = ''] = script.slice(0, MAX_COMMAND_LENGTH).split('<<');
  let isRedirected = false;
  for (const [, doubleQuoted, singleQuoted, operator, bare] of code.matchAll(WORD)) {
    if (operator && !operator.endsWith('>')) commands.push([]);
    else if (!operator && !isRedirected)
      commands.at(-1)?.push(doubleQuoted ?? singleQuoted ?? bare?.replaceAll('\\ ', ' ') ?? '');
    isRedirected = operator?.endsWith('>') ?? false;
  }
  return commands;
}

function within(folder: string, file: string): string {
  const portable = (recorded: string): string => recorded.replace(/^file:\/\//, '').replaceAll('\\', '/');
  return /^(?:[\\/~$%]|\w:)/.test(file) ? portable(file) : path.posix.join(portable(folder), portable(file));
}

function readOf(folder: string, file: string): SkillLoad[] {
  // A pattern surveys many skills and loads none.
  if (!SKILL_FILE.test(file) || /[*?]/.test(file)) return [];
  const skillFolder = path.posix.dirname(within(folder, file));
  return [{ skill: lastPart(skillFolder), route: 'read', folder: skillFolder }];
}

function readsIn(script: string, startFolder: string): SkillLoad[] {
  let folder = startFolder;
  return commandsOf(script).flatMap(([program = '', ...words]) => {
    if (program === 'cd') folder = within(folder, words[0] ?? '~');
    const editsInPlace = program === 'sed' && words.some((word) => /^(?:-i|--in-place)/.test(word));
    return PRINTS_A_FILE.test(lastPart(program)) && !editsInPlace ? words.flatMap((word) => readOf(folder, word)) : [];
  });
}

/** `folder` is where the call ran. */
export function skillsLoadedBy({ tool, action, target, input }: Call, folder: string): SkillLoad[] {
  if (action === 'skill') return target ? [{ skill: target, route: 'tool' }] : [];
  if (action === 'read') return readOf(folder, target);
  if (action === 'shell') return target.includes('SKILL.md') ? readsIn(target, folder) : [];
  const ours = OUR_TOOL.exec(tool)?.[1];
  const { skill, path: file } = fields(input);
  const loads = ours === 'read_skill_file' ? file === 'SKILL.md' : ours !== undefined;
  return loads && text(skill) ? [{ skill: text(skill), route: 'mcp' }] : [];
}
