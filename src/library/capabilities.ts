// What an agent can use besides skills.
import fs from 'node:fs';
import path from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../files/data.js';
import type { ServerList } from '../hosts/extras.js';
import { EXTRAS } from '../hosts/extras-table.js';
import { HOST_IDS, type HostId } from '../hosts/host.js';
import { serverLists } from '../hosts/server-lists.js';
import { readDocument } from '../skill/document.js';
import { fieldsOf } from '../skill/fields.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import type { Diagnostic } from '../store/errors.js';
import { redact } from '../text/redact.js';
import { type WatchedFiles, watchedFiles } from './config-files.js';
import type { Library } from './library.js';
import { pluginsOf } from './plugins.js';
import { projectFolders } from './project.js';
import type { Scope } from './skill.js';

export interface Capability {
  kind: 'mcp' | 'command' | 'npm' | 'python';
  name: string;
  /** Never a server's command, address, headers or environment, which hold secrets. */
  description: string;
  scope: Scope;
  /** The hosts that have it. None for a package, which any of them can run. */
  hosts: HostId[];
  /** The file that defines it. */
  path?: string;
  version?: string;
}

export interface Capabilities {
  capabilities: Capability[];
  diagnostics: Diagnostic[];
}

type Found = Omit<Capability, 'scope' | 'hosts'>;

const MAX_COMMAND_DEPTH = 4;
const LAUNCH_KEYS = ['command', 'url', 'httpUrl', 'serverUrl'];

function serversIn(files: WatchedFiles, list: ServerList): Found[] {
  return entriesAt(files.read(list.path, list.format), ...list.at)
    .filter(([, server]) => LAUNCH_KEYS.some((key) => valueAt(server, key) !== undefined))
    .filter(([, server]) => valueAt(server, 'enabled') !== false && valueAt(server, 'disabled') !== true)
    .map(([name, server]) => ({
      kind: 'mcp',
      name,
      description: redact(stringsAt(server, 'description')[0] ?? ''),
      path: list.path,
    }));
}

function describeCommand(files: WatchedFiles, file: string): string {
  return file.endsWith('.toml')
    ? (stringsAt(files.read(file, 'toml'), 'description')[0] ?? '')
    : fieldsOf(readDocument(file), '').description;
}

/** A command in a folder goes by `folder:name`. Links are not followed, since a project's may lead anywhere. */
function commandsIn(files: WatchedFiles, folder: string, prefix: readonly string[] = []): Found[] {
  if (prefix.length > MAX_COMMAND_DEPTH) {
    const message = `${folder} lies more than ${MAX_COMMAND_DEPTH} folders deep, so its commands are not listed.`;
    files.diagnostics.push({ code: 'too_deep', path: folder, message, hint: 'Move them nearer the top.' });
    return [];
  }
  if (!files.watch(folder)) return [];
  const entries = attempt(files.diagnostics, folder, () => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry): Found[] => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return commandsIn(files, file, [...prefix, entry.name]);
    const { name, ext } = path.parse(file);
    if (!entry.isFile() || !['.md', '.toml'].includes(ext)) return [];
    const description = attempt(files.diagnostics, file, () => redact(describeCommand(files, file)));
    if (description === undefined) return [];
    return [{ kind: 'command', name: `/${[...prefix, name].join(':')}`, description, path: file }];
  });
}

function capabilitiesOfHost(context: Context, files: WatchedFiles, host: HostId, hasPlugins: boolean): Capability[] {
  const extras = EXTRAS[host];
  const at = (scope: Scope, found: readonly Found[]): Capability[] =>
    found.map((one) => ({ ...one, scope, hosts: [host] }));
  const own = [undefined, ...projectFolders(context)].flatMap((project) =>
    at(project ? 'project' : 'user', [
      ...serverLists(context, host, project).flatMap((list) => serversIn(files, list)),
      ...(extras?.commands?.(context, project) ?? []).flatMap((folder) => commandsIn(files, folder)),
    ]),
  );
  const plugins = hasPlugins ? pluginsOf(context, files, host).filter(({ enabled }) => enabled) : [];
  const added = plugins.flatMap(({ name, roots }) =>
    roots
      .filter((root) => path.basename(root) === 'skills')
      .map((root) => path.dirname(root))
      .flatMap((folder) => [
        ...(extras?.pluginServers?.(folder) ?? []).flatMap((list) => serversIn(files, list)),
        ...commandsIn(files, path.join(folder, 'commands'), [name]),
      ]),
  );
  return [...own, ...at('plugin', added)];
}

/** The MCP servers and slash commands of every host, each once with all the hosts that have it. None under `--root`. */
export function hostCapabilities(context: Context, { survey }: Library): Capabilities {
  const files = watchedFiles();
  const merged = new Map<string, Capability>();
  for (const host of context.roots.length > 0 ? [] : HOST_IDS) {
    for (const found of capabilitiesOfHost(context, files, host, survey.settings.library.plugins)) {
      const key = `${found.kind} ${found.name} ${found.scope}`;
      const first = merged.get(key) ?? found;
      merged.set(key, { ...first, hosts: [...new Set([...first.hosts, host])] });
    }
  }
  const capabilities = [...merged].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, capability]) => capability);
  const known = new Set(survey.diagnostics.map((diagnostic) => diagnostic.path));
  return { capabilities, diagnostics: files.diagnostics.filter((diagnostic) => !known.has(diagnostic.path)) };
}
