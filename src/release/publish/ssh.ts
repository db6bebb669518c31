// A folder of skills on a server, which needs only a POSIX shell, tar, find, and sha256sum or shasum.
import fs from 'node:fs';
import path from 'node:path';
import { loadSettings } from '../../settings/load.js';
import { SkillwrightError } from '../../store/errors.js';
import { runProgram } from '../program.js';
import { type Holding, holdingOf, isDisposable, type Release, type RemoteDestination } from './destination.js';

const URL_FORM = /^ssh:\/\/([^/]+?)(?::(\d+))?(\/.*)$/;
const SHORT_FORM = /^(?:ssh:)?([^/:]+):(.+)$/;

// SSH always hands its command to the server's shell. So these never vary: what does vary is read from standard input.
const PREAMBLE = ['set -e', 'IFS= read -r root', 'IFS= read -r name'];
const LIST = [
  'echo listing',
  'if [ -f "$root/$name" ]; then echo other ./; fi',
  '[ -d "$root/$name" ] || exit 0',
  'cd "$root/$name"',
  'if command -v sha256sum >/dev/null; then sum=sha256sum; else sum="shasum -a 256"; fi',
  'find . -type f -exec $sum {} +',
  'find . -type f -perm -100 -exec printf "runs %s\\n" {} +',
  'find . ! -type f ! -type d -exec printf "other %s\\n" {} +',
];
const REPLACE = [
  'IFS= read -r keep',
  'mkdir -p "$root"',
  'cd "$root"',
  'work=$(mktemp -d .skillwright-XXXXXX)',
  'tar -xpof - -C "$work" || { rm -rf "$work"; exit 1; }',
  'if [ "$keep" = keep ]; then tar -cf "$name.replaced.tar" "$name"; fi',
  'if [ -e "$name" ] || [ -L "$name" ]; then mv "$name" "$work/.old"; fi',
  'mv "$work/$name" "$name"',
  'rm -rf "$work"',
];

function parse(typed: string): { host: string; port?: string; root: string } {
  const [, host, port, absolute] = URL_FORM.exec(typed) ?? [];
  const [, shortHost, relative] = typed.startsWith('ssh://') ? [] : (SHORT_FORM.exec(typed) ?? []);
  const [server, folder] = [host ?? shortHost, absolute ?? relative];
  if (server && folder && /^\w[\w.@-]*$|^(?:\w[\w.-]*@)?\[[\da-f:]+\]$/i.test(server) && !/\p{Cc}/u.test(folder)) {
    // The server's shell starts in the user's home.
    const root = folder.replace(/^\/?~(?:\/|$)/, '');
    return { host: server.replace(/[[\]]/g, ''), port, root: root.startsWith('/') ? root : `./${root}` };
  }
  throw new SkillwrightError({
    code: 'invalid_destination',
    message: `"${typed}" is not the address of a folder on a server.`,
    hint: 'Write it as ssh://user@host:22/srv/skills, or as user@host:skills for a folder in the home.',
  });
}

/** A line that cannot be read stands for a file of that name, so it shows as a difference. */
function filesIn(output: string) {
  // A login script may have printed something first.
  const lines = output.slice(output.indexOf('listing\n')).split('\n').slice(1, -1);
  const rows = lines.map((line) => {
    const [, word = 'other', file = line] = /^(\w+) [ *]?\.\/(.*)$/.exec(line) ?? [];
    return { word, path: file.normalize('NFC') };
  });
  const runnable = new Set(rows.filter(({ word }) => word === 'runs').map((row) => row.path));
  return rows
    .filter((row) => row.word !== 'runs' && !isDisposable(row.path))
    .map((row) => ({ path: row.path, sha256: row.word, executable: runnable.has(row.path) }));
}

export function sshDestination({ context, pack, copy, scratch }: Release, typed: string): RemoteDestination {
  const { host, port, root } = parse(typed);
  const own = loadSettings(context).publish.sshArguments;
  const flags = [...own, '-T', '-o', 'BatchMode=yes', '-o', 'ConnectTimeout=30', ...(port ? ['-p', port] : [])];
  const remotely = (script: readonly string[], ...more: Uint8Array[]): Promise<string> =>
    runProgram('ssh', [...flags, '--', host, `sh -c '${[...PREAMBLE, ...script].join('; ')}'`], {
      cwd: context.userHome,
      env: context.env,
      input: Buffer.concat([Buffer.from(`${root}\n${pack.name}\n`), ...more]),
    });

  return {
    kind: 'ssh',
    address: `${host}${port ? `:${port}` : ''}:${path.posix.join(root, pack.name)}`,
    needsNetwork: true,
    action: 'put the folder in place on the server',
    look: async (): Promise<Holding> => holdingOf(pack, filesIn(await remotely(LIST)), context.platform !== 'win32'),
    async send({ isOverwriting }) {
      const cwd = path.dirname(copy);
      const archive = path.join(fs.mkdtempSync(path.join(scratch, 'tar-')), 'skill.tar');
      // Without the variable, macOS adds a file of attributes for each of ours.
      const env = { ...context.env, COPYFILE_DISABLE: '1' };
      await runProgram('tar', ['-cf', path.relative(cwd, archive), pack.name], { cwd, env });
      await remotely(REPLACE, Buffer.from(isOverwriting ? 'keep\n' : '\n'), fs.readFileSync(archive));
      return {};
    },
  };
}
