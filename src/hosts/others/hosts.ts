// Hosts that are known from their documentation alone.
import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../store/context.js';
import {
  type Host,
  inAppData,
  inConfigHome,
  inHome,
  inLocalAppData,
  type RelocationVariable,
  relocated,
  STANDARD_DISCOVERY,
} from '../host.js';

const skillsIn = (context: Context, ...folders: string[]): string[] =>
  folders.map((folder) => inHome(context, folder, 'skills'));

export const cursor: Host = {
  id: 'cursor',
  title: 'Cursor',
  home: (context) => inHome(context, '.cursor'),
  userRoots: (context) => skillsIn(context, '.cursor', '.agents', '.claude', '.codex'),
  projectRoots: () => ['.cursor/skills', '.agents/skills', '.claude/skills', '.codex/skills'],
  systemRoots: (context) => [inHome(context, '.cursor', 'skills-cursor')],
  discovery: { ...STANDARD_DISCOVERY, depth: Number.POSITIVE_INFINITY, nested: true },
};

/** Windows gives an app that came as a package, as this one now does, a private copy of AppData. */
function claudeDesktopOnWindows(context: Context): string {
  const packaged = inLocalAppData(context, 'Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming', 'Claude');
  return fs.existsSync(packaged) ? packaged : inAppData(context, 'Claude');
}

export const claudeDesktop: Host = {
  id: 'claude-desktop',
  title: 'Claude Desktop',
  home: (context) => {
    if (context.platform === 'win32') return claudeDesktopOnWindows(context);
    return context.platform === 'darwin'
      ? inHome(context, 'Library', 'Application Support', 'Claude')
      : inConfigHome(context, 'Claude');
  },
  userRoots: () => [],
  projectRoots: () => [],
  discovery: STANDARD_DISCOVERY,
};

const devinHome = (context: Context): string =>
  context.platform === 'win32' ? inAppData(context, 'devin') : inConfigHome(context, 'devin');

/** Windsurf has become Devin Desktop, with files of its own. */
export const isDevin = (context: Context): boolean => fs.existsSync(devinHome(context));

export const windsurf: Host = {
  id: 'windsurf',
  title: 'Windsurf',
  home: (context) => (isDevin(context) ? devinHome(context) : inHome(context, '.codeium', 'windsurf')),
  userRoots: (context) => [
    path.join(devinHome(context), 'skills'),
    ...skillsIn(context, '.codeium/windsurf', '.agents'),
  ],
  projectRoots: () => ['.devin/skills', '.windsurf/skills', '.agents/skills'],
  discovery: STANDARD_DISCOVERY,
};

export const cline: Host = {
  id: 'cline',
  title: 'Cline',
  home: (context) => inHome(context, '.cline'),
  userRoots: (context) => skillsIn(context, '.cline'),
  projectRoots: () => ['.cline/skills', '.clinerules/skills', '.claude/skills'],
  discovery: { ...STANDARD_DISCOVERY, clash: 'user' },
};

/** OPENCLAW_HOME stands in for the user's home, not for `.openclaw`. */
function inOpenClaw(context: Context, variable: RelocationVariable, ...parts: string[]): string {
  if (context.env[variable]) return relocated(context, variable);
  const own = context.env.OPENCLAW_STATE_DIR
    ? relocated(context, 'OPENCLAW_STATE_DIR')
    : path.join(relocated(context, 'OPENCLAW_HOME'), '.openclaw');
  return path.join(own, ...parts);
}

export const openClawConfig = (context: Context): string =>
  inOpenClaw(context, 'OPENCLAW_CONFIG_PATH', 'openclaw.json');
export const openClawWorkspace = (context: Context): string =>
  inOpenClaw(context, 'OPENCLAW_WORKSPACE_DIR', 'workspace');

export const openclaw: Host = {
  id: 'openclaw',
  title: 'OpenClaw',
  home: (context) => inOpenClaw(context, 'OPENCLAW_STATE_DIR'),
  userRoots: (context) => {
    const home = openclaw.home(context);
    const workspace = ['skills', '.agents/skills'].map((folder) => path.join(openClawWorkspace(context), folder));
    // With its state anywhere else, it keeps apart from the user's other agents.
    const shared = home === inHome(context, '.openclaw') ? skillsIn(context, '.agents') : [];
    return [...workspace, ...shared, path.join(home, 'skills')];
  },
  // Many repositories have a folder called `skills` that no host reads.
  projectRoots: (context) => [...(fs.existsSync(openclaw.home(context)) ? ['skills'] : []), '.agents/skills'],
  discovery: { ...STANDARD_DISCOVERY, depth: 6 },
};

export const hermes: Host = {
  id: 'hermes',
  title: 'Hermes Agent',
  home: (context) =>
    context.platform === 'win32' && !context.env.HERMES_HOME
      ? inLocalAppData(context, 'hermes')
      : relocated(context, 'HERMES_HOME', '.hermes'),
  userRoots: (context) => [path.join(hermes.home(context), 'skills')],
  projectRoots: () => ['.hermes/skills'],
  discovery: { ...STANDARD_DISCOVERY, depth: 6 },
};

export const workbuddy: Host = {
  id: 'workbuddy',
  title: 'WorkBuddy',
  home: (context) => relocated(context, 'WORKBUDDY_CONFIG_DIR', '.workbuddy'),
  userRoots: (context) => [path.join(workbuddy.home(context), 'skills')],
  projectRoots: () => ['.workbuddy/skills'],
  discovery: STANDARD_DISCOVERY,
};

export const zcode: Host = {
  id: 'zcode',
  title: 'ZCode',
  home: (context) => inHome(context, '.zcode'),
  userRoots: (context) => skillsIn(context, '.zcode', '.agents'),
  projectRoots: () => ['.zcode/skills', '.agents/skills'],
  // It reads the frontmatter line by line, so no fault of the YAML stops it.
  discovery: {
    ...STANDARD_DISCOVERY,
    clash: 'user',
    drops: ['file-name', 'key-case', 'long-description', 'no-name', 'no-description'],
  },
};

export const zcodeUserConfig = (context: Context): string => path.join(zcode.home(context), 'cli', 'config.json');
