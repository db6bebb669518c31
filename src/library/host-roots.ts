import path from 'node:path';
import type { HostConfig, Plugin } from '../hosts/config.js';
import type { Host } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import type { Root, Scope } from './skill.js';

const SCOPE_ORDER: Record<'user' | 'project', readonly Scope[]> = {
  user: ['system', 'user', 'project', 'plugin'],
  project: ['project', 'user', 'plugin', 'system'],
};
const RANKS_PER_SCOPE = 1000;

export function rootsOfPlugin({ key, name, roots }: Plugin): Omit<Root, 'readers'>[] {
  return roots.map((root) => ({ path: root, scope: 'plugin', plugin: { key, name } }));
}

/** Every folder that the host reads from this working folder, ranked as the host settles a name clash. */
export function rootsOfHost(
  context: Context,
  host: Host,
  config: HostConfig,
  projectFolders: readonly string[],
): Root[] {
  const { id, commands, discovery } = host;
  const searched = projectFolders.toReversed().slice(0, discovery.searchesUpwards ? undefined : 1);
  const at = (scope: Scope, paths: readonly string[]): Omit<Root, 'readers'>[] =>
    paths.map((root) => ({ path: root, scope }));
  const inProject = (relative: readonly string[]): string[] =>
    searched.flatMap((folder) => relative.map((root) => path.join(folder, root)));
  const commandRoots = commands
    ? [...at('user', [path.join(host.home(context), commands.user)]), ...at('project', inProject([commands.project]))]
    : [];
  const roots = [
    ...at('user', host.userRoots(context)),
    ...at('project', inProject(host.projectRoots(context))),
    ...at('system', host.systemRoots?.(context) ?? []),
    ...(config.roots ?? []),
    ...commandRoots.map((root) => ({ ...root, flat: true as const })),
    ...(config.plugins ?? []).flatMap(rootsOfPlugin),
  ];
  const order = SCOPE_ORDER[discovery.clash === 'user' ? 'user' : 'project'];
  return roots.map((root) => {
    const isOwned = root.scope === 'plugin' || root.scope === 'system' || 'flat' in root;
    // A plugin's rank leaves out its place in the list, so that adding one plugin does not change the others.
    const place = root.scope === 'plugin' ? 0 : roots.filter(({ scope }) => scope === root.scope).indexOf(root);
    return {
      ...root,
      readers: { [id]: order.indexOf(root.scope) * RANKS_PER_SCOPE + place },
      ...(isOwned && { owner: id }),
    };
  });
}
