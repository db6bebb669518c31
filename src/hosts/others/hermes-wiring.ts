import fs from 'node:fs';
import path from 'node:path';
import { itemsAt, valueAt } from '../../files/data.js';
import { readData } from '../../files/parse.js';
import { enabledKey } from '../server-switch.js';
import { wordsLine } from '../shell.js';
import {
  type ConfigFile,
  type Entry,
  firstExisting,
  HOOK_TIMEOUT_SECONDS,
  isEntry,
  ruleBlock,
  type Site,
  serverEntry,
  settingIn,
  type Wiring,
} from '../wiring.js';
import { hermes } from './hosts.js';

const inHermes = ({ context }: Site, name: string): string => path.join(hermes.home(context), name);
const config = (site: Site): ConfigFile => ({ path: inHermes(site, 'config.yaml'), format: 'yaml' });

/** Hermes records the user's consent for each event and command. We only ever read that record. */
function hasConsent(site: Site, { at, after }: Entry): boolean {
  if (/^(?:1|true|yes|on)$/i.test(String(settingIn(config(site), 'hooks_auto_accept')))) return true;
  return itemsAt(readData(inHermes(site, 'shell-hooks-allowlist.json'), 'json'), 'approvals').some(
    (approval) =>
      valueAt(approval, 'event') === at.at(-1) && valueAt(approval, 'command') === valueAt(after, 'command'),
  );
}

export const hermesWiring: Wiring = {
  server: (site, server) => (site.project ? [] : [serverEntry(config(site), server, { under: ['mcp_servers'] })]),
  serverSwitches: (site) => [enabledKey([config(site)], 'mcp_servers')],
  hooks: (site, hook) => {
    const after = { command: wordsLine(site.context, hook), timeout: HOOK_TIMEOUT_SECONDS };
    return site.project
      ? []
      : hook.events.map((event) => ({ ...config(site), at: ['hooks', event], item: true, after }));
  },
  rules: (site, text) => {
    const { project } = site;
    if (project) {
      const own = path.join(project, '.hermes.md');
      return ruleBlock(
        fs.existsSync(own) ? own : firstExisting(path.join(project, 'AGENTS.md'), path.join(project, 'CLAUDE.md')),
        text,
      );
    }
    // A new SOUL.md would replace the agent's built-in identity.
    const soul = inHermes(site, 'SOUL.md');
    return fs.existsSync(soul) ? ruleBlock(soul, text) : [];
  },
  obstacle: (site, hooks) =>
    hooks.filter(isEntry).every((hook) => hasConsent(site, hook))
      ? undefined
      : {
          code: 'hook_unapproved',
          message: 'It runs a hook only once you approve it.',
          hint: "Start `hermes` in a terminal, and answer yes when it asks about Skillwright's hooks.",
        },
};
