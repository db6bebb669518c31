import type { ToolTable } from '../records.js';

export const GEMINI_TOOLS: ToolTable = {
  run_shell_command: ['shell', 'command'],
  read_file: ['read', 'file_path', 'absolute_path'],
  write_file: ['write', 'file_path'],
  replace: ['write', 'file_path'],
  activate_skill: ['skill', 'name'],
};
