// Whether a tool call changes anything. Reading and looking are never held up.
import type { Call } from '../hosts/events.js';
import { isServerTool } from '../hosts/hook-tools.js';
import { ourTool } from '../hosts/mcp-names.js';
import { commandsIn, type SimpleCommand } from '../text/shell.js';

const among = (words: string, word: string | undefined): boolean => words.includes(` ${word} `);

const LOOKING =
  ' [ [[ ack ag basename bat case cat cd cmp column comm cut date df diff dir dirname done du echo egrep esac export false fgrep fi file findstr fold for gc gci get-childitem get-command get-content get-item get-location grep head hexdump hostname id jq less locate ls lsof man md5sum measure-object more nl od paste popd printenv printf ps pushd pwd read readlink realpath resolve-path rev rg select-object select-string seq set sha1sum sha256sum shasum sleep stat strings tac tail test test-path tr tree true type uname wc whereis which whoami xxd zcat ';

/** Programs that only look, unless one of their words fits the pattern. */
const LOOKING_UNLESS: Record<string, RegExp> = {
  awk: />\s*"|system\s*\(|^inplace$/,
  curl: /^-[a-zA-Z]*[dFoOTX]|^--(?:data|form|json|output|remote-name|request|upload)/,
  fd: /^-[xX]$|^--exec/,
  find: /^-(?:delete|fprint|fls)/,
  sed: /^-[a-zA-Z]*i|^--in-place/,
  sort: /^-[a-zA-Z]*o|^--output/,
  yq: /^-i$|^--inplace/,
};

const PACKAGE_LOOKS = ' info list ls outdated search show view why freeze ';
/** For each program, the subcommands that only look. */
const LOOKING_WITH: Record<string, string> = {
  git: ' blame cat-file check-ignore describe diff for-each-ref grep log ls-files ls-remote ls-tree merge-base reflog rev-list rev-parse shortlog show show-ref status ',
  docker: ' images info inspect logs ps version ',
  kubectl: ' describe explain get logs top version ',
  npm: PACKAGE_LOOKS,
  pip: PACKAGE_LOOKS,
  pip3: PACKAGE_LOOKS,
  pnpm: PACKAGE_LOOKS,
  skills: ' find list ',
  skillwright: ' compliance doctor graph help history lint list recommend route score show status usage ',
};
/** These subcommands of git list what there is, unless they are given more than such options. */
const GIT_LISTS = ' branch remote tag stash config worktree ';
const GIT_LIST_OPTIONS = ' -a -r -v -vv -n --all --show-current --global --local --sort --format ';
const LIST_WORDS =
  ' -l --list list show get --get --get-all --get-regexp get-url --contains --merged --no-merged --points-at ';
const CHANGING_VERBS =
  ' add append apply cancel close commit copy create delete deploy drop edit execute insert merge modify move patch post publish push put remove rename replace run save send set submit update upload upsert write ';
const LOOKING_VERBS = ' check describe fetch find get list lookup query read search show view ';

/** The words from the subcommand on. */
export function operandsOf({ words }: SimpleCommand): string[] {
  const takesValue = ' -C -c -n --root --allow ';
  const start = words.findIndex((word, place) => !word.startsWith('-') && !among(takesValue, words[place - 1]));
  return start < 0 ? [] : words.slice(start);
}

function subcommandLooks(command: SimpleCommand): boolean {
  const { program } = command;
  const [action, ...rest] = operandsOf(command);
  if (program === 'gh') return among(' search status ', action) || among(' checks diff list status view ', rest[0]);
  if (program === 'skillwright' && action === 'config') return !among(' set unset edit ', rest[0]);
  if (program === 'skillwright' && rest.includes('--fix')) return false;
  if (program === 'git' && among(GIT_LISTS, action)) {
    const [first, second] = rest.filter((word) => !among(GIT_LIST_OPTIONS, word.split('=')[0]));
    const readsSetting = action === 'config' && second === undefined && first?.includes('.');
    // After `tag` or `branch`, a bare word is the name of a new one.
    const isList = among(LIST_WORDS, first) && (first?.startsWith('-') || !among(' tag branch ', action));
    return (first === undefined && action !== 'stash') || readsSetting || isList;
  }
  if (program === 'git' && rest.some((word) => word.startsWith('--output'))) return false;
  return Object.hasOwn(LOOKING_WITH, program) && among(LOOKING_WITH[program] ?? '', action);
}

/** Whether the program itself only looks, wherever its output goes. A program that we do not know may change things. */
export function programLooks(command: SimpleCommand): boolean {
  const { program, words } = command;
  if (program === '' || among(LOOKING, program) || (program === 'command' && words[0] === '-v')) return true;
  if (among(' --help --version ', words.at(-1))) return true;
  // Its second file is where it writes.
  if (program === 'uniq') return words.filter((word) => !/^-.|^\d+$/.test(word)).length < 2;
  const executed = program === 'find' ? words.findIndex((word) => among(' -exec -execdir -ok ', word)) : -1;
  if (executed >= 0)
    return programLooks({ ...command, program: words[executed + 1] ?? '', words: words.slice(executed + 2) });
  if (Object.hasOwn(LOOKING_UNLESS, program)) return !words.some((word) => LOOKING_UNLESS[program]?.test(word));
  return subcommandLooks(command);
}

/** An MCP server's tool goes by the first verb in its name. */
function nameSaysChange(tool: string): boolean {
  const words = tool.split(/[^a-zA-Z]+|(?=[A-Z])/).map((word) => word.toLowerCase());
  return among(
    CHANGING_VERBS,
    words.find((word) => among(CHANGING_VERBS + LOOKING_VERBS, word)),
  );
}

export function isChanging(host: string, { tool, action, target }: Call): boolean {
  if (action === 'shell') return commandsIn(target).some((one) => one.outputs.length > 0 || !programLooks(one));
  if (action === 'other') return isServerTool(host, tool) && !ourTool(tool) && nameSaysChange(tool);
  return action === 'write';
}

/** Whether the call looks for a skill. */
export function isSearch({ tool, action, target }: Call): boolean {
  if (action !== 'shell') return ourTool(tool) === 'find_skills';
  return (
    target.includes('skill') &&
    commandsIn(target).some(
      (command) =>
        among(' skillwright skills ', command.program) && among(' find list recommend route ', operandsOf(command)[0]),
    )
  );
}

/** Whether the call declines the suggested skills, which takes a reason. */
export function isDecline({ tool, input }: Call): boolean {
  const reason = (input as { reason?: unknown } | null | undefined)?.reason;
  return ourTool(tool) === 'decline_skill' && typeof reason === 'string' && reason.trim() !== '';
}
