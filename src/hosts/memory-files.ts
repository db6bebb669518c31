// The files in which a user keeps what agents should remember, and which of them each host loads by itself.
import path from 'node:path';
import type { Context } from '../store/context.js';
import { claude } from './claude/host.js';
import { codex } from './codex/host.js';
import { gemini } from './gemini/host.js';
import { type HostId, inConfigHome } from './host.js';
import { workbuddy } from './others/hosts.js';

export interface MemoryFile {
  /** Absolute for the user's, and otherwise from a folder of the project. */
  file: string;
  loadedBy?: readonly HostId[];
  /** The hosts that load it when they have none of their own beside it. */
  fallbackOf?: readonly HostId[];
}

export function userMemory(context: Context): MemoryFile[] {
  return [
    { file: path.join(claude.home(context), 'CLAUDE.md'), loadedBy: ['claude'], fallbackOf: ['opencode'] },
    { file: path.join(codex.home(context), 'AGENTS.md'), loadedBy: ['codex'] },
    { file: path.join(gemini.home(context), 'GEMINI.md'), loadedBy: ['gemini'] },
    { file: inConfigHome(context, 'opencode', 'AGENTS.md'), loadedBy: ['opencode'] },
    { file: path.join(workbuddy.home(context), 'MEMORY.md'), loadedBy: ['workbuddy'] },
  ];
}

export const PROJECT_MEMORY: readonly MemoryFile[] = [
  {
    file: 'AGENTS.md',
    loadedBy: ['codex', 'opencode', 'zcode', 'workbuddy', 'cline', 'hermes', 'copilot'],
    fallbackOf: ['claude'],
  },
  { file: 'CLAUDE.md', loadedBy: ['claude', 'copilot'], fallbackOf: ['opencode', 'hermes'] },
  { file: '.claude/CLAUDE.md', loadedBy: ['claude'] },
  { file: 'CLAUDE.local.md', loadedBy: ['claude'] },
  { file: 'GEMINI.md', loadedBy: ['gemini', 'copilot'] },
  { file: '.cursorrules', loadedBy: ['cursor', 'cline'] },
  { file: 'RULES.md' },
  { file: '.agent/rules.md' },
  { file: '.workbuddy/memory/MEMORY.md' },
];

/** In a project. It holds a file for each day, such as `2027-01-31.md`. */
export const DAILY_MEMORY = '.workbuddy/memory';
