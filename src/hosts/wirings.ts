import { claudeWiring } from './claude/wiring.js';
import { codexWiring } from './codex/wiring.js';
import { copilotWiring } from './copilot/wiring.js';
import { geminiWiring } from './gemini/wiring.js';
import type { HostId } from './host.js';
import { openCodeWiring } from './opencode/wiring.js';
import { OTHER_WIRINGS } from './others/wirings.js';
import type { Wiring } from './wiring.js';

export const WIRINGS: Record<HostId, Wiring> = {
  claude: claudeWiring,
  codex: codexWiring,
  gemini: geminiWiring,
  opencode: openCodeWiring,
  copilot: copilotWiring,
  ...OTHER_WIRINGS,
};
