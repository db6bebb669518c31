import type { Change } from '../changes/change.js';
import { missingFolders } from '../changes/disk.js';
import { previewChange } from '../changes/preview.js';
import { followerOf } from '../changes/renames.js';
import { isInside } from '../files/paths.js';
import { HOST_IDS } from '../hosts/host.js';
import { installedHosts } from '../hosts/table.js';
import { filterSkills } from '../library/filter.js';
import { resolveSkill } from '../library/find.js';
import { idAt } from '../library/id.js';
import { type Library, loadLibrary } from '../library/library.js';
import { BUNDLED_SKILL } from '../library/skill.js';
import type { Context } from '../store/context.js';
import { type Diagnostic, diagnose, SkillwrightError } from '../store/errors.js';
import { listOf } from '../text/format.js';
import type { Connection, Selection, Target } from './connection.js';
import { isSameTarget, readConnections, titleOf } from './connections.js';
import { launcherSteps } from './launcher.js';
import { modeChange } from './mode.js';
import { noteWhatStood } from './reconcile.js';
import { installedText, keepBriefIndex, sharingRules } from './rules.js';
import { namedTargets, projectOf, type TargetRequest } from './targets.js';
import { transition } from './transition.js';
import { partsOf, type Wired, wire } from './wire.js';

/** What is left undefined stays as the last `connect` had it. */
export interface ConnectRequest extends TargetRequest {
  rules?: boolean;
  /** True takes all skills out of the host's list, unless `skills` or `tags` choose some. False puts them back. */
  slim?: boolean;
  skills?: readonly string[];
  tags?: readonly string[];
  /** Sets the gate's mode. */
  enforce?: boolean;
  /** Whether the rule names the installed skills. By default it does where it was asked for, outside a project. */
  skillList?: boolean;
  /** Whether to install the skill that builds skills. By default it is. */
  bundledSkill?: boolean;
}

export interface ConnectPlan {
  change: Change;
  wired: Wired[];
  /** Detected hosts that are left out, because a file of theirs cannot be edited. */
  diagnostics: Diagnostic[];
  /** To be called once the change is applied. */
  record: () => void;
}

const union = (...lists: (readonly string[] | undefined)[]): string[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

/** What this request chooses to hide, or undefined if it says nothing of that. */
function selectionOf(context: Context, request: ConnectRequest, library: () => Library): Selection | undefined {
  const { skills = [], tags = [] } = request;
  const isChosen = skills.length + tags.length > 0;
  if (!isChosen && !request.slim) return undefined;
  const unused = tags.find((tag) => filterSkills(library().skills, { tag }).length === 0);
  if (unused !== undefined) {
    const hint = 'Tag skills with `skillwright edit`, or name them with --skill.';
    throw new SkillwrightError({ code: 'tag_not_found', message: `No skill has the tag "${unused}".`, hint });
  }
  return {
    all: !isChosen,
    skills: skills.map((typed) => resolveSkill(context, typed, library()).id),
    tags: [...tags],
  };
}

function widen(earlier: Selection | undefined, added: Selection | undefined): Selection | undefined {
  if (!earlier || !added) return earlier ?? added;
  const [skills, tags] = [union(earlier.skills, added.skills), union(earlier.tags, added.tags)];
  return { all: earlier.all || added.all, skills, tags };
}

/** An id changes with the name of its skill's folder. */
function withPresentIds(context: Context, selection: Selection | undefined): Selection | undefined {
  if (!selection) return undefined;
  const idsOf = followerOf(context, ({ folder }) => idAt(folder));
  return { ...selection, skills: union(...selection.skills.map((id) => idsOf(id))).sort() };
}

function detectedTargets(context: Context, request: TargetRequest): Target[] {
  const project = projectOf(context, request);
  const targets = installedHosts(context).map(({ id }) => ({ host: id, project }));
  if (targets.length > 0) return targets;
  throw new SkillwrightError({
    code: 'no_host',
    message: 'No host was found in your home folder.',
    hint: `Name one (${HOST_IDS.join(', ')}), or another client's file with --config.`,
  });
}

/** Notes what was there before us, so that `disconnect` can leave no trace. */
function withOrigins(connection: Connection, known: readonly Connection[]): Connection {
  const copy = connection.bundledSkill;
  const files = union(
    partsOf(connection).map(({ path }) => path),
    copy && [copy.folder],
  );
  const madeEarlier = known
    .flatMap(({ folders }) => folders)
    .filter((folder) => files.some((file) => isInside(folder, file)));
  return {
    ...connection,
    parts: noteWhatStood(connection.parts, known.flatMap(partsOf)),
    folders: union(madeEarlier, files.flatMap(missingFolders)).sort(),
  };
}

/** What a host lists does not depend on --root. Our own skill is left out, or the second `connect` would differ. */
function usersLibrary(context: Context): Library {
  const library = loadLibrary({ ...context, roots: [] });
  return { ...library, skills: library.skills.filter(({ name }) => name !== BUNDLED_SKILL) };
}

export function planConnect(context: Context, request: ConnectRequest = {}): ConnectPlan {
  const known = readConnections(context);
  const named = namedTargets(context, request);
  let loaded: Library | undefined;
  const library = (): Library => (loaded ??= usersLibrary(context));
  const selection = selectionOf(context, request, library);
  const { enforce, steps: modeSteps } = modeChange(context, request.enforce);
  const diagnostics: Diagnostic[] = [];
  const planned: Connection[] = [];
  const wired = (named.length > 0 ? named : detectedTargets(context, request)).flatMap((target): Wired[] => {
    const earlier = known.find((connection) => isSameTarget(connection, target));
    const slim = request.slim === false ? undefined : withPresentIds(context, widen(earlier?.slim, selection));
    const rules = request.rules ?? (request.skillList || earlier?.rules);
    const skillList = request.skillList ?? earlier?.skillList;
    const installed = (skillList ?? (rules && !target.project)) ? installedText(context, library()) : undefined;
    const wantsBundledSkill = request.bundledSkill ?? earlier?.wantsBundledSkill;
    const wish = {
      target,
      rules,
      skillList,
      installed,
      enforce,
      wantsBundledSkill,
      neighbours: [...(earlier ? [earlier] : []), ...known, ...planned],
      slim: slim && { selection: slim, library: library() },
    };
    try {
      const result = wire(context, wish);
      const connection = withOrigins(result.connection, known);
      if (named.length === 0) previewChange(transition(context, known, { made: sharingRules([connection], known) }));
      planned.push(connection);
      return [{ ...result, connection }];
    } catch (error) {
      if (named.length > 0) throw error;
      diagnostics.push(diagnose(titleOf(context, target), error));
      return [];
    }
  });
  const [first] = diagnostics;
  if (first && wired.length === 0) throw new SkillwrightError({ ...first, kind: 'problem' });

  const connections = wired.map(({ connection }) => connection);
  const made = connections.filter((connection) => partsOf(connection).length > 0);
  const ended = connections.filter((connection) => !made.includes(connection));
  const staying = known.filter((other) => !ended.some((connection) => isSameTarget(connection, other)));
  const { steps, tidy } = transition(context, known, { made: sharingRules(made, staying), ended });
  const needsLauncher = made.some(({ parts }) => parts.server.length + parts.hooks.length > 0);
  const verb = connections.some(({ hidden }) => hidden.length > 0) ? 'Connect and slim' : 'Connect';
  const title = `${verb} ${listOf(connections.map((connection) => titleOf(context, connection)))}`;
  return {
    change: { title, steps: [...(needsLauncher ? launcherSteps(context) : []), ...modeSteps, ...steps], tidy },
    wired,
    diagnostics,
    record: () => keepBriefIndex(context),
  };
}
