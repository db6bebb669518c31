// A folder of skills on a server, which needs only a POSIX shell, tar, find, stat, and sha256sum or shasum.
import fs from 'node:fs';
import path from 'node:path';
import { stepsTo } from '../../files/route.js';
import { loadSettings } from '../../settings/load.js';
import { SkillwrightError } from '../../store/errors.js';
import { runProgram } from '../program.js';
import { obstaclesTo } from '../update.js';
import { type Holding, holdingOf, isBystander, type Release, type RemoteDestination } from './destination.js';
import { EMPTY, END_MARK, INTERRUPTED, LIST, LISTING, REPLACE } from './ssh-scripts.js';

const URL_FORM = /^ssh:\/\/([^/]+?)(?::(\d+))?(\/.*)$/;
const SHORT_FORM = /^(?:ssh:)?([^/:]+):(.+)$/;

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
function filesIn(lines: readonly string[]) {
  const rows = lines.map((line) => {
    const [, word = 'other', spelled = line] = /^(\w+) [ *]?\.\/(.*)$/.exec(line) ?? [];
    return { word, spelled, path: spelled.normalize('NFC') };
  });
  const runnable = new Set(rows.filter(({ word }) => word === 'runs').map((row) => row.path));
  return rows
    .filter((row) => row.word !== 'runs')
    .map(({ word, ...row }) => ({ ...row, sha256: word, executable: runnable.has(row.path) }));
}

/** The outermost folder on the way to the file that is no part of the skill, or else the file if it is none. */
const bystanderAt = (file: string): string | undefined =>
  stepsTo(file).find((step) => isBystander(step === file ? file : `${step}/`));

export function sshDestination(release: Release, typed: string): RemoteDestination {
  const { context, pack, copy, scratch } = release;
  const { host, port, root } = parse(typed);
  const own = loadSettings(context).publish.sshArguments;
  const flags = [...own, '-T', '-o', 'BatchMode=yes', '-o', 'ConnectTimeout=30', ...(port ? ['-p', port] : [])];
  const remotely = (script: string, ...more: Uint8Array[]): Promise<string> =>
    runProgram('ssh', [...flags, '--', host, script], {
      cwd: context.userHome,
      env: context.env,
      input: Buffer.concat([Buffer.from(`${root}\n${pack.name}\n`), ...more]),
    });

  /** What lies there beside the skill, such as its .env, and goes over into the new folder. */
  let kept: string[] = [];
  const obstacleOf = obstaclesTo(pack.files);

  async function look(): Promise<Holding> {
    const output = await remotely(LIST);
    // A login script may have printed something first.
    const lines = output.slice(output.indexOf(LISTING)).split('\n').slice(1, -1);
    const found = filesIn(lines.filter((line) => line !== INTERRUPTED));
    const keptOf = ({ spelled, path: inner, sha256 }: (typeof found)[number]) =>
      bystanderAt(spelled) ?? (sha256 === EMPTY && !obstacleOf(inner) ? spelled : []);
    kept = [...new Set(found.flatMap(keptOf))];
    const skill = found.filter(({ spelled, sha256 }) => sha256 !== EMPTY && !bystanderAt(spelled));
    return { ...holdingOf(release, skill), isUnfinished: lines.includes(INTERRUPTED) };
  }

  return {
    kind: 'ssh',
    address: `${host}${port ? `:${port}` : ''}:${path.posix.join(root, pack.name)}`,
    needsNetwork: true,
    action: 'put the folder in place on the server',
    look,
    async send({ isOverwriting }) {
      const cwd = path.dirname(copy);
      const archive = path.join(fs.mkdtempSync(path.join(scratch, 'tar-')), 'skill.tar');
      // Without the variable, macOS adds a file of attributes for each of ours.
      const env = { ...context.env, COPYFILE_DISABLE: '1' };
      fs.writeFileSync(path.join(cwd, END_MARK), '');
      await runProgram('tar', ['-cf', path.relative(cwd, archive), pack.name, END_MARK], { cwd, env });
      const head = [isOverwriting ? 'save' : '', ...kept, ''].map((line) => `${line}\n`).join('');
      await remotely(REPLACE, Buffer.from(head), fs.readFileSync(archive));
      return {};
    },
  };
}
