// Works out one connection: the parts that it should have, and what the user should be told.
import path from 'node:path';
import { destinationOf, missingFolders } from '../changes/disk.js';
import { isInside, realPath } from '../files/paths.js';
import { canEnforce, dialectOf, type Moment } from '../hosts/dialects.js';
import { type HostId, relocations } from '../hosts/host.js';
import { OUR_TOOLS } from '../hosts/mcp-names.js';
import { withoutShell } from '../hosts/shell.js';
import { type Hook, jsonFile, type Obstacle, type Part, ruleBlock, type Server, serverEntry } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import type { Library } from '../library/library.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { copyFor } from './bundled-skill.js';
import type { Connection, Selection, Target } from './connection.js';
import { launcherPath } from './launcher.js';
import { RULE_TEXT } from './rules.js';
import { serverTrouble } from './server-off.js';
import { planSlim, type SlimReport } from './slim.js';

/** Advising needs to see which skills were loaded or failed. Only enforcing steps in before a tool or a turn's end. */
const ADVISING: readonly Moment[] = ['start', 'prompt', 'afterTool', 'toolFailure'];
const ENFORCING: readonly Moment[] = [...ADVISING, 'beforeTool', 'stop'];

export interface Wish {
  target: Target;
  /** Undefined for the host's default. */
  rules?: boolean;
  slim?: { selection: Selection; library: Library };
  enforce: boolean;
  /** The user's choice, and the list of installed skills if the rule is to carry one. */
  skillList?: boolean;
  installed?: string;
  /** False leaves the bundled skill out. It shares the copy of the first of the `neighbours` that has one in reach. */
  wantsBundledSkill?: boolean;
  neighbours?: readonly Connection[];
}

export interface Wired {
  connection: Connection;
  /** What keeps its hook from running. */
  obstacle?: Obstacle;
  serverOff?: Obstacle;
  slim?: SlimReport;
  /** What was asked for and cannot be had. */
  lacks: ('hook' | 'server' | 'rules' | 'slim' | 'gate')[];
}

export const partsOf = ({ parts }: Connection): Part[] => [
  ...parts.hooks,
  ...parts.server,
  ...parts.rules,
  ...parts.slim,
];

/** Some hosts start a server with next to no environment, so all that it needs is in its entry. */
function serverFor(context: Context, host?: HostId): Server {
  return {
    ...withoutShell(context, launcherPath(context, 'server'), ['serve', ...(host ? ['--host', host] : [])]),
    env: { SKILLWRIGHT_HOME: context.home, ...relocations(context) },
    tools: OUR_TOOLS,
  };
}

/** A project may come from a stranger, whose link must not lead our writing to a file elsewhere. */
function refuseEscape(project: string, file: string): void {
  const destination = destinationOf(file);
  const existing = realPath(destination) ?? realPath(path.dirname(missingFolders(destination).at(-1) ?? destination));
  if (existing && isInside(realPath(project) ?? project, existing)) return;
  throw new SkillwrightError({
    code: 'link_leaves_project',
    message: `${file} leads out of the project through a link.`,
    hint: 'Replace the link with a file, or connect without --project.',
  });
}

function hookFor(context: Context, host: HostId, enforce: boolean): Hook {
  const { events = {}, watchedTools } = dialectOf(host) ?? {};
  return {
    program: launcherPath(context, 'hook'),
    args: [host],
    events: (enforce ? ENFORCING : ADVISING).flatMap((moment) => events[moment] ?? []),
    matchers: events.afterTool && watchedTools ? { [events.afterTool]: watchedTools } : {},
  };
}

const ruleText = ({ installed }: Wish): string => (installed ? `${RULE_TEXT}\n\n${installed}` : RULE_TEXT);

function wireHost(context: Context, host: HostId, wish: Wish): Wired {
  const { target, enforce } = wish;
  const selection = wish.slim?.selection;
  const wiring = WIRINGS[host];
  const site = { context, project: target.project };
  const hooks = wiring.hooks?.(site, hookFor(context, host, enforce)) ?? [];
  const server = wiring.server(site, serverFor(context, host));
  const wantsRules = wish.rules ?? wiring.needsRules ?? hooks.length === 0;
  const rules = wantsRules ? wiring.rules(site, ruleText(wish)) : [];
  const obstacle = wiring.obstacle?.(site, hooks, site.project ? [site.project] : []);
  const slimming = wiring.slim?.entry(site, '') && wiring.slim;
  // A hidden skill is found through the hook, so nothing is hidden while the hook cannot run.
  const slim = wish.slim && slimming && !obstacle ? planSlim({ host, site, slimming, ...wish.slim }) : undefined;
  const parts = { server, hooks, rules, slim: [...(slim?.entries.values() ?? [])] };
  const lacking = {
    hook: wiring.hooks && hooks.length === 0,
    server: server.length === 0,
    rules: wantsRules && rules.length === 0,
    slim: selection && !slimming,
    gate: enforce && !canEnforce(host),
  };
  return {
    connection: {
      ...target,
      rules: wish.rules,
      bundledSkill:
        wish.wantsBundledSkill === false
          ? undefined
          : copyFor(host, site, [...server, ...hooks, ...rules], wish.neighbours),
      wantsBundledSkill: wish.wantsBundledSkill,
      skillList: wish.skillList,
      enforces: (enforce && canEnforce(host)) || undefined,
      slim: slimming && selection,
      hidden: [...(slim?.entries.keys() ?? [])],
      parts,
      folders: [],
    },
    obstacle,
    serverOff: server.length > 0 ? serverTrouble(context, target) : undefined,
    slim: slim?.report,
    lacks: (['hook', 'server', 'rules', 'slim', 'gate'] as const).filter((purpose) => lacking[purpose]),
  };
}

export function wire(context: Context, wish: Wish): Wired {
  const { target } = wish;
  const { host, project, config, rulesFile } = target;
  if (host) {
    const wired = wireHost(context, host, wish);
    const files = [
      ...partsOf(wired.connection).map((part) => part.path),
      wired.connection.bundledSkill?.folder ?? [],
    ].flat();
    if (project) for (const file of new Set(files)) refuseEscape(project, file);
    return wired;
  }
  const server = config ? [serverEntry(jsonFile(config), serverFor(context))] : [];
  const rules = rulesFile ? ruleBlock(rulesFile, ruleText(wish)) : [];
  return {
    connection: {
      ...target,
      skillList: wish.skillList,
      hidden: [],
      parts: { server, hooks: [], rules, slim: [] },
      folders: [],
    },
    serverOff: serverTrouble(context, target),
    lacks: [],
  };
}
