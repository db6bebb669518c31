import { Command, CommanderError } from 'commander';
import { explain, SkillwrightError } from '../store/errors.js';
import { VERSION } from '../store/installation.js';
import { COMMAND_GROUPS } from './groups.js';
import { collect, permissions } from './options.js';
import { type Define, Session } from './session.js';

const VALUE_OPTIONS = ['--root', '--allow'];

async function loadCommand(name: string): Promise<Define | undefined> {
  try {
    // biome-ignore lint/style/useTemplate: the bundler takes in every file that a sum of strings could name
    return (await import('./commands/' + name + '.ts')).define;
  } catch (error) {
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
    .option('--allow <what>', 'authorise model, network or database, with commas between', permissions)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

/** Defines only the command that the arguments name, or all of them for help and suggestions. */
async function defineCommands(program: Command, session: Session, named: string | undefined): Promise<void> {
  const all = Object.entries(COMMAND_GROUPS).flatMap(([group, names]) => names.map((name) => ({ group, name })));
  const chosen = all.filter(({ name }) => name === named);
  for (const { group, name } of chosen.length > 0 ? chosen : all) {
    (await loadCommand(name))?.(program.command(name).helpGroup(`${group}:`), session);
  }
}

function usageError(error: CommanderError, named: string | undefined): SkillwrightError {
  const isKnown = named !== undefined && Object.values(COMMAND_GROUPS).flat().includes(named);
  const message =
    error.code === 'commander.help'
      ? 'A subcommand is missing.'
      : error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  return new SkillwrightError({
    code: 'usage',
    message: message.replace('\n', ' '),
    hint: `Run \`skillwright ${isKnown ? `${named} ` : ''}--help\`.`,
  });
}

/** Runs one command line and returns the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  const program = createProgram();
  const session = new Session(program, args.includes('--json'));
  const named = args.find((arg, place) => !arg.startsWith('-') && !VALUE_OPTIONS.includes(args[place - 1] ?? ''));
  // After a command's name, --version is that command's own.
  if (named === undefined) program.version(VERSION);
  try {
    await defineCommands(program, session, named);
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) session.fail(explain(error));
    else if (error.exitCode !== 0) session.fail(usageError(error, named));
  }
  return session.exitStatus;
}
