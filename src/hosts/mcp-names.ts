import type { HostId } from './host.js';

/** What each host puts before the name of one of our MCP tools when it shows it to the model. */
const TOOL_PREFIXES: Partial<Record<HostId, string>> = {
  claude: 'mcp__skillwright__',
  codex: 'tools.mcp__skillwright__',
  gemini: 'mcp_skillwright_',
  opencode: 'skillwright_',
};

export function toolNameIn(host: HostId | undefined, tool: string): string {
  return ((host && TOOL_PREFIXES[host]) ?? '') + tool;
}
