import fs from 'node:fs';
import { Command, CommanderError } from 'commander';
import { awaitWholeChanges } from '../changes/folders.js';
import { PERMISSIONS } from '../settings/permissions.js';
import { explain } from '../store/errors.js';
import { installedFile, VERSION } from '../store/installation.js';
import { COMMAND_GROUPS, USUAL_SUBCOMMANDS } from './groups.js';
import { misuse } from './misuse.js';
import { collect, examples, someOf } from './options.js';
import type { Outline } from './outline.js';
import { type Define, Session } from './session.js';

const VALUE_OPTIONS = ['--root', '--allow', '--workspace'];
const GLOBAL_FLAGS = ['--json', '--dry-run', '-y', '--yes'];
const EXAMPLES = `${examples('route "write the release notes"', 'connect', 'doctor')}

Run \`skillwright COMMAND --help\` for a command's options.`;

async function loadCommand(name: string): Promise<Define | undefined> {
  try {
    // biome-ignore lint/style/useTemplate: the bundler takes in every file that a sum of strings could name
    return (await import('./commands/' + name + '.ts')).define;
  } catch (error) {
    // A quick command's own bundle holds no other command.
    if (error instanceof Error && error.message.startsWith('Module not found in bundle')) return undefined;
    throw error;
  }
}

function createProgram(): Command {
  return new Command('skillwright')
    .description('Offers coding agents the right Agent Skill on every prompt, and looks after your skills.')
    .option('--json', 'print one JSON document')
    .option('--root <dir>', 'use only this folder of skills; repeatable', collect)
    .option('--dry-run', 'show the plan and change nothing')
    .option('-y, --yes', 'apply the plan without asking')
    .option('--allow <what>', 'authorise model, network or database, with commas between', someOf(PERMISSIONS))
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .helpCommand(false)
    .addHelpText('after', EXAMPLES)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

/** The program's own help needs a line for each command, which the build has noted, and none of their code. */
function listCommands(program: Command): void {
  const commands: Outline[] = JSON.parse(fs.readFileSync(installedFile('commands.json'), 'utf8'));
  for (const { name, group, description } of commands)
    program.command(name).helpGroup(`${group}:`).description(description);
}

/** Defines only the command that the arguments name, or all of them for suggestions and completion. */
async function defineCommands(program: Command, session: Session, named: string): Promise<void> {
  const all = Object.entries(COMMAND_GROUPS).flatMap(([group, names]) => names.map((name) => ({ group, name })));
  const chosen = all.filter(({ name }) => name === named && name !== 'completion');
  for (const { group, name } of chosen.length > 0 ? chosen : all) {
    (await loadCommand(name))?.(program.command(name).helpGroup(`${group}:`), session);
  }
}

/** What follows `--` is text, even if it looks like an option. */
const optionsIn = (args: readonly string[]): readonly string[] =>
  args.includes('--') ? args.slice(0, args.indexOf('--')) : args;

/** The arguments as they are meant: no command is `status`, no subcommand is the usual one, and `help X` is `X --help`. */
function spelledOut(args: readonly string[]): { args: readonly string[]; words: string[] } {
  const isWord = (arg: string, place: number): boolean =>
    !arg.startsWith('-') && !VALUE_OPTIONS.includes(args[place - 1] ?? '');
  const words = args.filter(isWord);
  const [named, ...rest] = words;
  if (named === 'help') return { args: [...rest, '--help'], words: rest };
  if (optionsIn(args).some((arg) => /^(?:-h|--help|-V|--version)$/.test(arg))) return { args, words };
  if (named === undefined) return { args: ['status', ...args], words: ['status'] };
  // A word after an option of the subcommand's own is that option's value, as in `lesson --state stale`.
  const before = args[args.findIndex((arg, place) => place > args.findIndex(isWord) && isWord(arg, place)) - 1] ?? '';
  const isValue = /^--?[^=-][^=]*$/.test(before) && !GLOBAL_FLAGS.includes(before);
  const usual = (rest.length === 0 || isValue) && Object.hasOwn(USUAL_SUBCOMMANDS, named) && USUAL_SUBCOMMANDS[named];
  return usual
    ? { args: args.toSpliced(args.findIndex(isWord) + 1, 0, usual), words: [named, usual] }
    : { args, words };
}

/** Runs one command line and returns the exit status. */
export async function main(typed: readonly string[]): Promise<number> {
  const { args, words } = spelledOut(typed);
  const [named] = words;
  const program = createProgram();
  const session = new Session(program, optionsIn(args).includes('--json'));
  // After a command's name, --version is that command's own.
  if (named === undefined) program.version(VERSION);
  // No command works from half of a change. A server must start at once, and a dry run writes nothing.
  if (named !== 'serve')
    program.hook('preAction', () => (session.options.dryRun ? undefined : awaitWholeChanges(session.context)));
  try {
    if (named === undefined) listCommands(program);
    else await defineCommands(program, session, named);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) session.fail(explain(error));
    else if (error.exitCode !== 0) session.fail(misuse(error, program, typed.includes(named ?? '') ? words : []));
  }
  if (session.appended.size > 0) await (await import('./workshop.js')).followUp(session);
  return session.exitStatus;
}
