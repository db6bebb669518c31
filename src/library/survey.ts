import fs from 'node:fs';
import path from 'node:path';
import type { Watched } from '../files/stamp.js';
import { packStamps, stampAll } from '../files/stamp-many.js';
import { worktreeOf } from '../files/worktree.js';
import { CONFIG_READERS } from '../hosts/configs.js';
import { cachedPlugins } from '../hosts/plugin-cache.js';
import { HOSTS } from '../hosts/table.js';
import { loadSettings, settingPath, settingsFile } from '../settings/load.js';
import type { Settings } from '../settings/schema.js';
import type { Context } from '../store/context.js';
import { type Diagnostic, SkillwrightError } from '../store/errors.js';
import { cachePath } from '../store/home.js';
import { readState, statePath } from '../store/state.js';
import { hashName } from '../text/hash.js';
import { type WatchedFiles, watchedFiles } from './config-files.js';
import { HIDDEN } from './hidden.js';
import { rootsOfHost, rootsOfPlugin } from './host-roots.js';
import { keeperOf } from './kept.js';
import type { Policy } from './policy.js';
import { projectFolders } from './project.js';
import { missingSources, movesIn, registeredRoots, registryPolicy } from './registry/effects.js';
import { followMoves, inheritMarks } from './registry/moved.js';
import { REGISTRY, type Registry, type Source } from './registry.js';
import type { Root } from './skill.js';
import { buildSwitchboard } from './switchboard.js';
import { whereabouts } from './whereabouts.js';

/** Roots that are scanned and indexed together: the user's, which every project shares, or one project's. */
export interface Shelf {
  /** Names its files in the cache. */
  name: string;
  roots: Root[];
  /** The project that the shelf's skills must stay inside. */
  project?: string;
}

/** Where to look for skills from this working folder, and what may be used. No skill has been read yet. */
export interface Survey {
  /** The user's shelf comes first. */
  shelves: Shelf[];
  /** False where the user named folders in place of discovery. */
  isDiscovered: boolean;
  policy: Policy;
  settings: Settings;
  registry: Registry;
  /** All that the survey rests on. */
  watched: Watched;
  diagnostics: Diagnostic[];
}

/** One root for each folder, with all the hosts that read it. The first mention sets the rest. */
function mergeRoots(roots: readonly Root[]): Root[] {
  const merged = new Map<string, Root>();
  for (const root of roots) {
    const key = `${root.path}\0${root.plugin?.key ?? ''}\0${root.owner ?? ''}\0${root.source ?? ''}`;
    const first = merged.get(key);
    merged.set(key, first ? { ...root, ...first, readers: { ...root.readers, ...first.readers } } : root);
  }
  return [...merged.values()];
}

/** The shelf for folders that the user named, in place of discovery. */
export function namedShelf(folders: readonly string[]): Shelf {
  const absent = folders.find((folder) => !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  if (absent !== undefined) {
    throw new SkillwrightError({
      code: 'not_found',
      message: `${absent} is not a folder.`,
      hint: 'Name a skill or a folder of skills.',
    });
  }
  const roots = mergeRoots(folders.map((folder) => ({ path: folder, scope: 'extra', readers: {} })));
  return { name: `named-${hashName(folders.join('\0'))}`, roots };
}

/** The roots that the user added through our settings and registry. */
function addedRoots(context: Context, files: WatchedFiles, { library }: Settings, registry: Registry): Root[] {
  const existing = (typed: string): string[] => {
    const folder = settingPath(context, typed);
    if (files.watch(folder)) return [folder];
    const message = `${folder}, named in the settings, does not exist.`;
    files.diagnostics.push({
      code: 'root_not_found',
      path: folder,
      message,
      hint: 'Correct it with `skillwright config edit`.',
    });
    return [];
  };
  const caches = library.plugins ? library.pluginCaches.flatMap(existing) : [];
  const roots: Omit<Root, 'readers'>[] = [
    ...library.roots.flatMap(existing).map((folder) => ({ path: folder, scope: 'extra' as const })),
    ...caches.flatMap((cache) => cachedPlugins(files, cache, () => true)).flatMap(rootsOfPlugin),
    ...registeredRoots(context, registry),
  ];
  const isInUse = ({ label, enabled }: Source): boolean =>
    enabled !== false && roots.some(({ source }) => source === label);
  files.diagnostics.push(...missingSources(registry.sources.filter(isInUse)));
  return roots.map((root) => ({ ...root, readers: {} }));
}

function takeSurvey(context: Context): Survey {
  const files = watchedFiles();
  for (const file of [settingsFile(context), statePath(context, REGISTRY), statePath(context, HIDDEN)])
    files.watch(file);
  const settings = loadSettings(context);
  const registry = inheritMarks(context, files, followMoves(context, readState(context, REGISTRY)));
  const policy: Policy = { hosts: {}, ...registryPolicy(registry) };
  const moves = movesIn(registry);
  const withMoves = (shelf: Shelf): Shelf => ({ ...shelf, roots: shelf.roots.map((root) => ({ ...root, moves })) });
  const finish = (shelves: Shelf[]): Survey => ({
    shelves: moves.length > 0 ? shelves.map(withMoves) : shelves,
    isDiscovered: context.roots.length === 0,
    policy,
    settings,
    registry,
    watched: [...files.stamps],
    diagnostics: files.diagnostics,
  });
  if (context.roots.length > 0) return finish([namedShelf(context.roots)]);

  const hidden = readState(context, HIDDEN);
  const folders = projectFolders(context);
  const hostRoots = Object.values(HOSTS).flatMap((host) => {
    const config = CONFIG_READERS[host.id]?.(context, files, folders) ?? {};
    if (!settings.library.plugins) config.plugins = [];
    if (config.switches?.length || config.plugins?.length)
      policy.hosts[host.id] = buildSwitchboard(config, new Set(hidden.hosts[host.id]));
    return rootsOfHost(context, host, config, folders);
  });
  const roots = mergeRoots([...hostRoots, ...addedRoots(context, files, settings, registry)]).filter((root) =>
    files.watch(root.path),
  );
  const [project = path.resolve(context.cwd)] = folders;
  const projectRoots = roots.filter(({ scope }) => scope === 'project');
  return finish([
    { name: `user-${whereabouts(context)}`, roots: roots.filter(({ scope }) => scope !== 'project') },
    ...(projectRoots.length > 0 ? [{ name: `project-${hashName(context.cwd)}`, roots: projectRoots, project }] : []),
  ]);
}

/** Reads our settings, the registry and every host's settings, unless none has changed since the last time. */
export function surveyLibrary(context: Context, { afresh = false } = {}): Survey {
  const roots = Object.values(HOSTS).map((host) => [host.userRoots(context), host.projectRoots(context)]);
  const basis = JSON.stringify([projectFolders(context), worktreeOf(context.cwd), roots]);
  const keeper = keeperOf<string>(context, 'survey', basis);
  const kept = !afresh && keeper.recall();
  if (kept) return JSON.parse(kept.value);
  const survey = takeSurvey(context);
  // A survey is no reason to make a home.
  if (!fs.existsSync(cachePath(context))) return survey;
  // A named folder may go, and a marked one may come to lead elsewhere.
  const folders = [...context.roots, ...Object.values(survey.registry.skills).flatMap(({ folder }) => folder ?? [])];
  keeper.keep({ value: JSON.stringify(survey), stamped: [packStamps(survey.watched), stampAll(folders)] });
  return survey;
}
