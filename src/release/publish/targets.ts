// Which destinations are meant, and of what kind each is.
import fs from 'node:fs';
import path from 'node:path';
import { loadSettings } from '../../settings/load.js';
import { type DestinationSettings, destinationSchema } from '../../settings/release.js';
import { type Context, resolvePath } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { fitsPattern } from '../../text/glob.js';
import { redact } from '../../text/redact.js';
import { git } from '../git.js';
import { skillsFolder } from '../place.js';
import { clawhubDestination, isClawhub } from './clawhub.js';
import type { Destination, Release } from './destination.js';
import { gitDestination } from './git.js';
import { localDestination } from './local.js';
import { sshDestination } from './ssh.js';

export interface Target {
  /** Its name in the settings, or what was typed. */
  label: string;
  settings: DestinationSettings;
  /** Where a relative path in it starts. */
  base: string;
}

const GIT = /^(?:git|https?|file):|\.git\/?(?:#|$)/;
const SSH = /^ssh:|^[^/\\:]{2,}:/;

/** Those that `--to` names, or else all that the settings hold for the skill. */
export function targetsFor(context: Context, name: string, typed: readonly string[], link = false): Target[] {
  const configured = Object.entries(loadSettings(context).publish.destinations).map(
    ([label, settings]): Target => ({ label, settings, base: context.userHome }),
  );
  const named = typed.map(
    (to) =>
      configured.find(({ label }) => label === to) ?? {
        label: redact(to),
        settings: destinationSchema.parse(to),
        base: context.cwd,
      },
  );
  const own = ({ settings: { skills } }: Target): boolean =>
    skills.length === 0 || skills.some((pattern) => fitsPattern(pattern, name));
  const targets = named.length > 0 ? named : configured.filter(own);
  return targets.map((target) => ({ ...target, settings: { ...target.settings, link: link || target.settings.link } }));
}

const isBareRepository = (folder: string): boolean =>
  ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(path.join(folder, name)));

/** A bare word is the name of a remote in the repository that the skill lies in. */
async function gitAddress({ context, pack }: Release, typed: string, base: string): Promise<string> {
  if (!/^\w[\w-]*$/.test(typed))
    return /^[^/\\:]{2,}:/.test(typed) ? typed : resolvePath({ ...context, cwd: base }, typed);
  const address = await git(context, pack.folder, ['remote', 'get-url', '--push', typed]).catch((error) => {
    if (explain(error).kind === 'blocked') throw error;
    const message = `${pack.folder} lies in no repository with a remote called "${typed}".`;
    throw new SkillwrightError({
      code: 'no_remote',
      message,
      hint: `For a folder of that name, write git:./${typed}.`,
      cause: error,
    });
  });
  const top = await git(context, pack.folder, ['rev-parse', '--show-toplevel']);
  return /^[^/\\:]{2,}:/.test(address) ? address : path.resolve(top, address);
}

export async function destinationOf(release: Release, { settings, base }: Target): Promise<Destination> {
  const context = { ...release.context, cwd: base };
  const { to } = settings;
  if (isClawhub(settings)) return clawhubDestination(release, settings);
  if (GIT.test(to) || isBareRepository(resolvePath(context, to))) {
    const [typed = to, branch = settings.branch] = to.replace(/^git:(?!\/\/)/, '').split('#');
    return gitDestination(release, await gitAddress(release, typed, base), { ...settings, branch });
  }
  if (SSH.test(to)) return sshDestination(release, to);
  return localDestination(release, skillsFolder(context, to), settings.link);
}
