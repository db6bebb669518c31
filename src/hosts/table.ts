import fs from 'node:fs';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { squeeze } from '../text/slips.js';
import { claude } from './claude/host.js';
import { codex } from './codex/host.js';
import { copilot } from './copilot/host.js';
import { gemini } from './gemini/host.js';
import { HOST_IDS, type Host, type HostId } from './host.js';
import { opencode } from './opencode/host.js';
import { claudeDesktop, cline, cursor, hermes, openclaw, windsurf, workbuddy, zcode } from './others/hosts.js';

export const HOSTS: Record<HostId, Host> = {
  claude,
  codex,
  gemini,
  opencode,
  cursor,
  'claude-desktop': claudeDesktop,
  copilot,
  windsurf,
  cline,
  openclaw,
  hermes,
  workbuddy,
  zcode,
};

export function installedHosts(context: Context): Host[] {
  return Object.values(HOSTS).filter((host) => fs.existsSync(host.home(context)));
}

/** The host that a user means by its id or its title, in any letter case. `otherwise` ends the hint where none fits. */
export function hostNamed(typed: string, otherwise = ''): Host {
  const host = Object.values(HOSTS).find(({ id, title }) => [id, title].map(squeeze).includes(squeeze(typed)));
  if (host) return host;
  throw new SkillwrightError({
    code: 'unknown_host',
    message: `There is no host "${typed}".`,
    hint: `Use one of: ${HOST_IDS.join(', ')}${otherwise}.`,
  });
}

export const parseHost = (typed: string): HostId => hostNamed(typed).id;
