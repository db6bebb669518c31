// Files, and folders of files, in which people tell an agent what to do: rules, memories, agents and workflows.
import path from 'node:path';
import type { Context } from '../store/context.js';
import { type HostId, inHome } from './host.js';
import { HOSTS } from './table.js';

const IN_HOST_HOME: Partial<Record<HostId, readonly string[]>> = {
  claude: ['CLAUDE.md', 'rules', 'agents', 'workflows', 'scheduled-tasks'],
  codex: ['AGENTS.md', 'AGENTS.override.md', 'prompts', 'agents', 'automations'],
  gemini: ['GEMINI.md', 'commands', 'agents'],
  opencode: ['AGENTS.md', 'agent', 'agents', 'command', 'commands'],
  cursor: ['rules', 'commands'],
  copilot: ['copilot-instructions.md'],
  windsurf: ['AGENTS.md', 'memories/global_rules.md', 'global_workflows'],
  openclaw: ['workspace/AGENTS.md', 'workspace/SOUL.md', 'workspace/TOOLS.md', 'workspace/USER.md', 'cron/jobs.json'],
  hermes: ['SOUL.md', 'memories'],
  workbuddy: ['MEMORY.md'],
  zcode: ['AGENTS.md'],
};

const IN_PROJECT = [
  ...['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md', 'RULES.md', '.hermes.md'],
  ...['.claude/CLAUDE.md', '.claude/rules', '.claude/agents', '.claude/commands', '.claude/workflows'],
  ...[
    '.agent/rules.md',
    '.agent/rules',
    '.agent/workflows',
    '.gemini/commands',
    '.opencode/agents',
    '.opencode/commands',
  ],
  ...['.cursorrules', '.cursor/rules', '.clinerules', '.windsurf/rules', '.windsurf/workflows', '.workbuddy/memory'],
  ...['.github/copilot-instructions.md', '.github/instructions', '.github/workflows'],
];

/** Where they may lie, for the user and in these projects. Most of the paths do not exist. */
export function instructionPaths(context: Context, projects: readonly string[]): string[] {
  return [
    ...Object.values(HOSTS).flatMap(
      (host) => IN_HOST_HOME[host.id]?.map((name) => path.join(host.home(context), name)) ?? [],
    ),
    inHome(context, 'Documents', 'Cline', 'Rules'),
    ...projects.flatMap((project) => IN_PROJECT.map((name) => path.join(project, name))),
  ];
}
