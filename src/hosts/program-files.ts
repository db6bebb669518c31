// The settings in which hosts are told to run programs: hooks, MCP servers, status lines and the like.
import path from 'node:path';
import { isMapping } from '../files/data.js';
import type { Context } from '../store/context.js';
import type { ServerList } from './extras.js';
import { HOST_IDS, type HostId } from './host.js';
import { serverLists } from './server-lists.js';
import { HOSTS } from './table.js';

/** Besides the files that list MCP servers, which hold the hooks too on the other hosts. All are JSON. */
const IN_HOST_HOME: Partial<Record<HostId, readonly string[]>> = {
  claude: ['settings.json', 'settings.local.json'],
  codex: ['hooks.json'],
  cursor: ['hooks.json'],
  copilot: ['settings.json'],
  windsurf: ['hooks.json'],
  workbuddy: ['settings.json'],
};
const IN_PROJECT = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.cursor/hooks.json',
  '.windsurf/hooks.json',
];

const RUNS_A_PROGRAM = /hook|mcp|server|command|notify|helper|^plugin$/i;

/** For the user and in these projects. Most of them do not exist. */
export function programFiles(context: Context, projects: readonly string[]): Omit<ServerList, 'at'>[] {
  const json = [
    ...HOST_IDS.flatMap((id) => IN_HOST_HOME[id]?.map((name) => path.join(HOSTS[id].home(context), name)) ?? []),
    ...projects.flatMap((project) => IN_PROJECT.map((name) => path.join(project, name))),
  ].map((file) => ({ path: file, format: 'json' as const }));
  const lists = [undefined, ...projects].flatMap((project) =>
    HOST_IDS.flatMap((id) => serverLists(context, id, project)),
  );
  return [...new Map([...json, ...lists].map((file) => [file.path, file])).values()];
}

/** The words of the programs in such a file. A permission or a switch may name a path too, but runs nothing. */
export function programWords(settings: unknown, isProgram = false): string[] {
  if (typeof settings === 'string') return isProgram ? [settings] : [];
  if (Array.isArray(settings)) return settings.flatMap((item) => programWords(item, isProgram));
  // The keys of some tables are projects' paths.
  const names = (key: string): boolean => RUNS_A_PROGRAM.test(key) && !/[\\/]/.test(key);
  const entries = isMapping(settings) ? Object.entries(settings) : [];
  return entries.flatMap(([key, value]) => programWords(value, isProgram || names(key)));
}
