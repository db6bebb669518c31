// Where a new skill is drafted, and where it will be installed.
import path from 'node:path';
import { entryAt } from '../../changes/content.js';
import { realPathSoFar } from '../../files/folders.js';
import { HOST_IDS, type HostId } from '../../hosts/host.js';
import { MAJOR_HOSTS } from '../../hosts/profiles.js';
import { HOSTS } from '../../hosts/table.js';
import { workspaceOf } from '../../library/workspaces.js';
import { isLegal } from '../../lint/rules/identity.js';
import { draftFolder } from '../../proposals/draft-copies.js';
import { DRAFTS } from '../../proposals/private-stores.js';
import { skillsFolder } from '../../release/place.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { readState } from '../../store/state.js';
import { byFrequency } from '../../text/tally.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface SiteOptions {
  name?: string;
  /** The host or the folder of skills to install into. */
  to?: string;
  workspace?: string;
}

export interface Site {
  name: string;
  /** It is the installed skill's too, so its cases and receipts stay with it. */
  workspace: Workspace;
  /** The draft's folder. */
  folder: string;
  /** The folder of the draft that was last written for the same purpose. */
  earlier?: string;
  target: string;
  /** Links to the target, for hosts that do not look there. */
  links: string[];
}

/** As few of the user's folders of skills as reach all these hosts, the one that reaches most first. */
function rootsFor(context: Context, hosts: readonly HostId[]): string[] {
  const rootsOf = (host: HostId): string[] => HOSTS[host].userRoots(context).map(realPathSoFar);
  const [root] = byFrequency(hosts.flatMap(rootsOf))[0] ?? [];
  return root === undefined
    ? []
    : [
        root,
        ...rootsFor(
          context,
          hosts.filter((host) => !rootsOf(host).includes(root)),
        ),
      ];
}

function rootsOf(context: Context, hosts: readonly string[], to: string | undefined): string[] {
  const named = to ?? context.roots[0];
  if (named !== undefined) return [realPathSoFar(skillsFolder(context, named))];
  const known = HOST_IDS.filter((host) => hosts.includes(host));
  return rootsFor(context, known.length > 0 ? known : MAJOR_HOSTS);
}

/** `key` names the draft among those written before, whose name and places stand unless the options change them. */
export function siteOf(
  context: Context,
  key: string,
  wanted: { name: string; hosts: readonly string[] },
  options: SiteOptions,
): Site {
  const { drafts } = readState(context, DRAFTS);
  const earlier = Object.hasOwn(drafts, key) ? drafts[key] : undefined;
  const name = options.name ?? earlier?.name ?? wanted.name;
  if (!isLegal(name))
    throw new SkillwrightError({
      code: 'invalid_name',
      message: `"${name}" is no legal name for a skill.`,
      hint: 'Give --name up to 64 small letters, digits and single hyphens.',
    });
  const roots = rootsOf(context, wanted.hosts, options.to ?? earlier?.to);
  const [target = '', ...links] = roots.map((root) => path.join(root, name));
  const workspace = workspaceOf(
    context,
    target,
    options.workspace ?? (earlier?.name === name ? earlier.workspace : undefined),
  );
  if (Object.entries(drafts).some(([other, draft]) => other !== key && draft.workspace === workspace.folder))
    throw nameTaken(`Another draft is called ${name}.`);
  const folder = draftFolder({ name, workspace: workspace.folder });
  return { name, workspace, folder, earlier: earlier && draftFolder(earlier), target, links };
}

const nameTaken = (message: string): SkillwrightError =>
  new SkillwrightError({ code: 'name_taken', message, hint: 'Choose another name with --name.' });

export function refuseTaken({ target, links }: Site): void {
  const taken = [target, ...links].find((place) => entryAt(place));
  if (taken) throw nameTaken(`${taken} already exists, and is never replaced.`);
}
