import fs from 'node:fs';
import path from 'node:path';
import { inHome } from '../host.js';
import { disabledKey } from '../server-switch.js';
import { commandLine } from '../shell.js';
import { type ConfigFile, jsonFile, ruleBlock, SERVER_NAME, type Site, serverEntry, type Wiring } from '../wiring.js';
import { clineDialect } from './dialects.js';
import { cline } from './hosts.js';

const OPENING = '#!/bin/sh\n# Written by `skillwright connect`, and removed by `skillwright disconnect`.\n';
const OWNER_MAY_RUN = 0o100;

/** An event has one file, and the user's own is never replaced. */
function isFree(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && fs.readFileSync(file, 'utf8').startsWith(OPENING));
}

const servers = ({ context }: Site): ConfigFile =>
  jsonFile(path.join(cline.home(context), 'data', 'settings', 'cline_mcp_settings.json'));

export const clineWiring: Wiring = {
  server: (site, server) =>
    site.project ? [] : [serverEntry(servers(site), server, { extra: { autoApprove: [...server.tools] } })],
  serverSwitches: (site) => [disabledKey(servers(site))],
  hooks: ({ context, project }, hook) => {
    const fileFor = (event: string): string => inHome(context, 'Documents', 'Cline', 'Hooks', event);
    // An offer may name our server, which a project cannot have. Windows runs no such scripts.
    if (project || context.platform === 'win32' || !isFree(fileFor(clineDialect.events.prompt))) return [];
    const text = `${OPENING}${commandLine(context, hook, 'cmd')}\n`;
    return hook.events
      .map(fileFor)
      .filter(isFree)
      .map((file) => ({ path: file, text, executable: true }));
  },
  needsRules: true,
  rules: ({ context, project }, text) => {
    const rules = project ? path.join(project, '.clinerules') : inHome(context, 'Documents', 'Cline', 'Rules');
    const isOneFile = fs.statSync(rules, { throwIfNoEntry: false })?.isFile();
    return ruleBlock(isOneFile ? rules : path.join(rules, `${SERVER_NAME}.md`), text);
  },
  // Cline's switch for a hook is the file's mode.
  obstacle: (_site, hooks) => {
    const off = hooks.find((hook) => fs.existsSync(hook.path) && !(fs.statSync(hook.path).mode & OWNER_MAY_RUN));
    return (
      off && {
        code: 'hooks_off',
        message: 'A hook of ours is switched off.',
        hint: `Switch it on in Cline's Hooks tab, or make ${off.path} executable.`,
      }
    );
  },
};
