import type { ToolTable } from '../records.js';

export const CLAUDE_TOOLS: ToolTable = {
  Bash: ['shell', 'command'],
  PowerShell: ['shell', 'command'],
  Read: ['read', 'file_path', 'path'],
  Write: ['write', 'file_path'],
  Edit: ['write', 'file_path'],
  MultiEdit: ['write', 'file_path'],
  NotebookEdit: ['write', 'notebook_path'],
  Skill: ['skill', 'skill', 'command', 'name'],
};
