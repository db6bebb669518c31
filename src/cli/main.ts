import { Command, CommanderError } from 'commander';
import { explain, SkillwrightError } from '../store/errors.js';
import { VERSION } from '../store/installation.js';
import { COMMAND_GROUPS } from './groups.js';
import { collect, permissions } from './options.js';
import { type Define, Session } from './session.js';

const VALUE_OPTIONS = ['--root', '--allow'];
const EXAMPLES = `
Examples:
  skillwright route "write the release notes"
  skillwright connect
  skillwright doctor

Run \`skillwright COMMAND --help\` for a command's options.`;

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
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .helpCommand(false)
    .addHelpText('after', EXAMPLES)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

/** Defines only the command that the arguments name, or all of them for help, suggestions and completion. */
async function defineCommands(program: Command, session: Session, named: string | undefined): Promise<void> {
  const all = Object.entries(COMMAND_GROUPS).flatMap(([group, names]) => names.map((name) => ({ group, name })));
  const chosen = all.filter(({ name }) => name === named && name !== 'completion');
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

/** The arguments as they are meant: no command is `status`, and `help X` is `X --help`. */
function spelledOut(args: readonly string[]): { args: readonly string[]; named?: string } {
  const [named, ...rest] = args.filter(
    (arg, place) => !arg.startsWith('-') && !VALUE_OPTIONS.includes(args[place - 1] ?? ''),
  );
  if (named === 'help') return { args: [...rest, '--help'], named: rest[0] };
  if (named !== undefined || args.some((arg) => /^(?:-h|--help|-V|--version)$/.test(arg))) return { args, named };
  return { args: ['status', ...args], named: 'status' };
}

/** Runs one command line and returns the exit status. */
export async function main(typed: readonly string[]): Promise<number> {
  const { args, named } = spelledOut(typed);
  const program = createProgram();
  const session = new Session(program, args.includes('--json'));
  // After a command's name, --version is that command's own.
  if (named === undefined) program.version(VERSION);
  try {
    await defineCommands(program, session, named);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) session.fail(explain(error));
    else if (error.exitCode !== 0) session.fail(usageError(error, named));
  }
  if (session.appended.size > 0) await (await import('./workshop.js')).followUp(session);
  return session.exitStatus;
}
