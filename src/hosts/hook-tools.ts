// What the tools do that each host names to a hook.
import { CLAUDE_TOOLS } from './claude/tools.js';
import type { Call } from './events.js';
import { GEMINI_TOOLS } from './gemini/tools.js';
import type { HostId } from './host.js';
import { OPENCODE_TOOLS } from './opencode/tools.js';
import { callOf, contentText, fields, type ToolTable } from './records.js';

const TOOLS: Partial<Record<HostId, ToolTable>> = {
  claude: CLAUDE_TOOLS,
  // Its transcripts have other names for them.
  codex: { Bash: ['shell', 'command'], apply_patch: ['write', 'command'] },
  gemini: GEMINI_TOOLS,
  opencode: { ...OPENCODE_TOOLS, patch: ['write', 'patchText'], apply_patch: ['write', 'patchText'] },
  copilot: { skill: ['skill', 'skill'], Bash: ['shell', 'command'], Read: ['read', 'path'] },
};

/** The target of a patch is its whole text. */
export function hookCall(host: HostId, tool: string, input: unknown): Call {
  return callOf(TOOLS[host] ?? {}, tool, input);
}

/** The folder that a shell command was told to run in, if any. */
export function workingFolderOf({ input }: Call): string | undefined {
  const { workdir, dir_path: folder = workdir } = fields(input);
  return typeof folder === 'string' ? folder : undefined;
}

/** Whether the tool is an MCP server's. OpenCode marks those only by joining the two names. */
export function isServerTool(host: string, tool: string): boolean {
  return host === 'opencode' ? tool.includes('_') : tool.startsWith('mcp_');
}

/** Whether a result shows a failure, in the hosts that have no event for one. Codex gives no exit status. */
export function showsFailure(response: unknown): boolean {
  const { error, isError, success, llmContent } = fields(response);
  if (error || isError === true || success === false) return true;
  return llmContent !== undefined && /^Exit Code: [1-9]/m.test(contentText(llmContent).slice(-400));
}
