// What the tools do that each host names to a hook.
import type { Call } from './events.js';
import type { HostId } from './host.js';
import { callOf, contentText, fields, type ToolTable } from './records.js';

const TOOLS: Partial<Record<HostId, ToolTable>> = {
  claude: {
    Bash: ['shell', 'command'],
    PowerShell: ['shell', 'command'],
    Read: ['read', 'file_path'],
    Write: ['write', 'file_path'],
    Edit: ['write', 'file_path'],
    MultiEdit: ['write', 'file_path'],
    NotebookEdit: ['write', 'notebook_path'],
    Skill: ['skill', 'skill'],
  },
  codex: { Bash: ['shell', 'command'], apply_patch: ['write', 'command'] },
  gemini: {
    run_shell_command: ['shell', 'command'],
    read_file: ['read', 'file_path', 'absolute_path'],
    write_file: ['write', 'file_path'],
    replace: ['write', 'file_path'],
    activate_skill: ['skill', 'name'],
  },
  opencode: {
    bash: ['shell', 'command'],
    read: ['read', 'filePath'],
    write: ['write', 'filePath'],
    edit: ['write', 'filePath'],
    multiedit: ['write', 'filePath'],
    patch: ['write', 'patchText'],
    apply_patch: ['write', 'patchText'],
    skill: ['skill', 'name'],
  },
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
