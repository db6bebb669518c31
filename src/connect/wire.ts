// Works out one connection: the parts that it should have, and what the user should be told.
import path from 'node:path';
import { destinationOf, missingFolders } from '../changes/disk.js';
import { isInside, realPath } from '../files/paths.js';
import { DIALECTS, type Moment } from '../hosts/dialects.js';
import { type HostId, RELOCATION_VARIABLES } from '../hosts/host.js';
import { jsonFile, type Obstacle, type Part, ruleBlock, type Server, serverEntry } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import type { Library } from '../library/library.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Connection, Selection, Target } from './connections.js';
import { launcherPath } from './launcher.js';
import { RULE_TEXT } from './rules.js';
import { planSlim, type SlimReport } from './slim.js';

const ROUTING_MOMENTS: readonly Moment[] = ['start', 'prompt'];
const READ_ONLY_TOOLS = ['find_skills', 'load_skill', 'load_explicit_skill', 'read_skill_file'];

export interface Wish {
  target: Target;
  /** Undefined for the host's default. */
  rules?: boolean;
  slim?: { selection: Selection; library: Library };
  /** The moments at which the hook is called. By default, those that routing needs. */
  moments?: readonly Moment[];
}

export interface Wired {
  connection: Connection;
  /** What keeps its hook from running. */
  obstacle?: Obstacle;
  slim?: SlimReport;
  /** What was asked for and cannot be had. */
  lacks: ('server' | 'rules' | 'slim')[];
}

export const partsOf = ({ parts }: Connection): Part[] => [
  ...parts.hooks,
  ...parts.server,
  ...parts.rules,
  ...parts.slim,
];

/** Some hosts start a server with next to no environment, so all that it needs is in its entry. */
function serverFor(context: Context, host?: HostId): Server {
  const moved = RELOCATION_VARIABLES.flatMap((name) => {
    const value = context.env[name];
    return value ? [[name, name.includes('DISABLE') ? value : resolvePath(context, value)]] : [];
  });
  const args = ['serve', ...(host ? ['--host', host] : [])];
  const launcher = launcherPath(context, 'server');
  return {
    // Windows starts a script only through its shell.
    ...(context.platform === 'win32'
      ? { command: 'cmd', args: ['/d', '/c', launcher, ...args] }
      : { command: launcher, args }),
    env: { SKILLWRIGHT_HOME: context.home, ...Object.fromEntries(moved) },
    tools: READ_ONLY_TOOLS,
  };
}

/** A project may come from a stranger, whose link must not lead our writing to a file elsewhere. */
function refuseEscape(project: string, { path: file }: Part): void {
  const destination = destinationOf(file);
  const existing = realPath(destination) ?? realPath(path.dirname(missingFolders(destination).at(-1) ?? destination));
  if (existing && isInside(realPath(project) ?? project, existing)) return;
  throw new SkillwrightError({
    code: 'link_leaves_project',
    message: `${file} leads out of the project through a link.`,
    hint: 'Replace the link with a file, or connect without --project.',
  });
}

function wireHost(context: Context, host: HostId, wish: Wish): Wired {
  const { target, moments = ROUTING_MOMENTS } = wish;
  const selection = wish.slim?.selection;
  const wiring = WIRINGS[host];
  const site = { context, project: target.project };
  const dialect = DIALECTS.find((known) => known.host === host);
  const events = moments.flatMap((moment) => dialect?.events[moment] ?? []);
  const hooks = wiring.hooks?.(site, { program: launcherPath(context, 'hook'), args: [host], events }) ?? [];
  const server = wiring.server(site, serverFor(context, host));
  const wantsRules = wish.rules ?? hooks.length === 0;
  const rules = wantsRules ? wiring.rules(site, RULE_TEXT) : [];
  const obstacle = wiring.obstacle?.(site, hooks);
  const slimming = wiring.slim?.entry(site, '') && wiring.slim;
  // A hidden skill is found through the hook, so nothing is hidden while the hook cannot run.
  const slim = wish.slim && slimming && !obstacle ? planSlim({ host, site, slimming, ...wish.slim }) : undefined;
  const parts = { server, hooks, rules, slim: [...(slim?.entries.values() ?? [])] };
  const lacking = {
    server: server.length === 0,
    rules: wantsRules && rules.length === 0,
    slim: selection && !slimming,
  };
  return {
    connection: {
      ...target,
      rules: wish.rules,
      slim: slimming && selection,
      hidden: [...(slim?.entries.keys() ?? [])],
      parts,
      folders: [],
    },
    obstacle,
    slim: slim?.report,
    lacks: (['server', 'rules', 'slim'] as const).filter((purpose) => lacking[purpose]),
  };
}

export function wire(context: Context, wish: Wish): Wired {
  const { target } = wish;
  const { host, project, config, rulesFile } = target;
  if (host) {
    const wired = wireHost(context, host, wish);
    if (project)
      for (const part of new Map(partsOf(wired.connection).map((one) => [one.path, one])).values())
        refuseEscape(project, part);
    return wired;
  }
  const server = config ? [serverEntry(jsonFile(config), serverFor(context))] : [];
  const rules = rulesFile ? ruleBlock(rulesFile, RULE_TEXT) : [];
  return {
    connection: { ...target, hidden: [], parts: { server, hooks: [], rules, slim: [] }, folders: [] },
    lacks: [],
  };
}
