import { entriesAt, stringsAt } from '../files/data.js';
import type { Context } from '../store/context.js';
import { runProcess } from '../store/process.js';
import type { Capabilities, Capability } from './capabilities.js';

interface Manager {
  kind: Capability['kind'];
  /** Tried in order. */
  commands: string[][];
  packages: (listing: unknown) => [name: string | undefined, facts: unknown][];
}

const TIMEOUT_MS = 30_000;
const PIP_LIST = ['-m', 'pip', 'list', '--format=json', '--disable-pip-version-check'];

const MANAGERS: Manager[] = [
  {
    kind: 'npm',
    commands: [['npm', 'ls', '--global', '--depth=0', '--json', '--long', '--offline', '--no-update-notifier']],
    packages: (listing) => entriesAt(listing, 'dependencies'),
  },
  {
    kind: 'python',
    commands: [
      ['python3', ...PIP_LIST],
      ['python', ...PIP_LIST],
      ['pip', ...PIP_LIST.slice(2)],
    ],
    packages: (listing) => [listing].flat().map((facts) => [stringsAt(facts, 'name')[0], facts]),
  },
];

async function listingOf(context: Context, [program = '', ...args]: string[]): Promise<unknown> {
  // In the user's home, so that no project's `pip.py` or `.npmrc` takes part.
  const { stdout } = await runProcess(program, args, {
    cwd: context.userHome,
    env: context.env,
    timeoutMs: TIMEOUT_MS,
  });
  try {
    // npm exits with 1 over one broken package, and still lists them all.
    return JSON.parse(stdout);
  } catch {
    return undefined;
  }
}

async function packagesOf(context: Context, { kind, commands, packages }: Manager): Promise<Capabilities> {
  for (const command of commands) {
    const listing = await listingOf(context, command);
    if (listing === undefined) continue;
    const capabilities = packages(listing).flatMap(([name, facts]): Capability[] => {
      const [[description = ''], [version]] = [stringsAt(facts, 'description'), stringsAt(facts, 'version')];
      return name === undefined ? [] : [{ kind, name, description, version, scope: 'user', hosts: [] }];
    });
    return { capabilities, diagnostics: [] };
  }
  const [command = []] = commands;
  const message = `No ${kind} packages could be listed.`;
  const hint = `See what \`${command.join(' ')}\` says.`;
  return { capabilities: [], diagnostics: [{ code: 'packages_unlisted', path: kind, message, hint }] };
}

/** Global npm and Python packages, as their own managers list them, offline. */
export async function globalPackages(context: Context): Promise<Capabilities> {
  const found = await Promise.all(MANAGERS.map((manager) => packagesOf(context, manager)));
  return {
    capabilities: found.flatMap(({ capabilities }) => capabilities),
    diagnostics: found.flatMap(({ diagnostics }) => diagnostics),
  };
}
