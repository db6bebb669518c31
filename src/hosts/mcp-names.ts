import type { HostId } from './host.js';

/** What each host puts before the name of one of our MCP tools when it shows it to the model. */
const TOOL_PREFIXES: Partial<Record<HostId, string>> = {
  claude: 'mcp__skillwright__',
  codex: 'tools.mcp__skillwright__',
  gemini: 'mcp_skillwright_',
  opencode: 'skillwright_',
  copilot: 'skillwright-',
};

export function toolNameIn(host: HostId | undefined, tool: string): string {
  return ((host && TOOL_PREFIXES[host]) ?? '') + tool;
}

/** Our tools. None changes anything, so all may run unasked. */
export const OUR_TOOLS = [
  'find_skills',
  'load_skill',
  'load_explicit_skill',
  'read_skill_file',
  'decline_skill',
] as const;

/** Which of our tools a host means by this name, if any. */
export function ourTool(name: string): (typeof OUR_TOOLS)[number] | undefined {
  return name.includes('skillwright') ? OUR_TOOLS.find((tool) => name.endsWith(tool)) : undefined;
}
