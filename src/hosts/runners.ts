import { claudeRunner } from './claude/runner.js';
import { codexRunner } from './codex/runner.js';
import { geminiRunner } from './gemini/runner.js';
import { opencodeRunner } from './opencode/runner.js';
import type { HostRunner } from './runner.js';

/** The hosts that evals can run. */
export const HOST_RUNNERS: Readonly<Partial<Record<string, HostRunner>>> = {
  claude: claudeRunner,
  codex: codexRunner,
  gemini: geminiRunner,
  opencode: opencodeRunner,
};
