import path from 'node:path';
import { claudeExtras } from './claude/extras.js';
import { codexExtras } from './codex/extras.js';
import type { Extras } from './extras.js';
import { geminiExtras } from './gemini/extras.js';
import type { HostId } from './host.js';
import { openCodeExtras } from './opencode/extras.js';

export const EXTRAS: Partial<Record<HostId, Extras>> = {
  claude: claudeExtras,
  codex: codexExtras,
  gemini: geminiExtras,
  opencode: openCodeExtras,
  cursor: { commands: ({ userHome }, project) => [path.join(project ?? userHome, '.cursor', 'commands')] },
};
