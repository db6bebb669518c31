import type { ToolTable } from '../records.js';

export const OPENCODE_TOOLS: ToolTable = {
  bash: ['shell', 'command'],
  read: ['read', 'filePath'],
  write: ['write', 'filePath'],
  edit: ['write', 'filePath'],
  multiedit: ['write', 'filePath'],
  patch: ['write'],
  apply_patch: ['write'],
  skill: ['skill', 'name'],
};
