import { readClaudeConfig } from './claude/config.js';
import { readCodexConfig } from './codex/config.js';
import type { ConfigReader } from './config.js';
import { readCopilotConfig } from './copilot/config.js';
import { readGeminiConfig } from './gemini/config.js';
import type { HostId } from './host.js';
import { readOpenCodeConfig } from './opencode/config.js';
import {
  readClaudeDesktopConfig,
  readHermesConfig,
  readOpenClawConfig,
  readWorkBuddyConfig,
  readZCodeConfig,
} from './others/configs.js';

/** The hosts whose settings add skills or switch them off. */
export const CONFIG_READERS: Partial<Record<HostId, ConfigReader>> = {
  claude: readClaudeConfig,
  codex: readCodexConfig,
  gemini: readGeminiConfig,
  opencode: readOpenCodeConfig,
  'claude-desktop': readClaudeDesktopConfig,
  copilot: readCopilotConfig,
  openclaw: readOpenClawConfig,
  hermes: readHermesConfig,
  workbuddy: readWorkBuddyConfig,
  zcode: readZCodeConfig,
};
