import path from 'node:path';
import { applyChange } from '../../changes/apply.js';
import type { Change } from '../../changes/change.js';
import { type Effect, previewChange } from '../../changes/preview.js';
import { workspaceOf } from '../../library/workspaces.js';
import type { Context } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { findSecrets } from '../../text/redact.js';
import type { Workspace } from '../../workspace/workspace.js';
import { confirmSignature, writeCheckedCopy } from '../checked-copy.js';
import { assess } from '../evidence.js';
import { withoutLogin } from '../git.js';
import { gather } from '../pack/gather.js';
import { withScratch } from '../scratch.js';
import type { Bump } from '../version.js';
import { isClawhub, requireSlug } from './clawhub.js';
import { type Destination, holdingOf, type Release } from './destination.js';
import {
  idOf,
  isOf,
  type Publication,
  readLastTried,
  readPublications,
  readUnfinished,
  recordBeginning,
  recordPublication,
  recordUnproven,
  recordVersionRefused,
  runBitsOf,
  versionFor,
} from './history.js';
import { originalOf } from './original.js';
import { type Clearance, clearanceFor } from './proof.js';
import { isConflict, isDue, isRemote, obstacleAt, type Stop, type SurveyOptions, survey } from './survey.js';
import { targetsFor } from './targets.js';

export interface PublishOptions extends SurveyOptions {
  to?: readonly string[];
  link?: boolean;
  withIgnored?: boolean;
  version?: string;
  bump?: Bump;
  slug?: string;
  changelog?: string;
  /** A person's own word, from their command line. Nothing that runs unattended may pass it. */
  unproven?: boolean;
  workspace?: string;
  /** Only look, and also wherever the skill was published before. */
  status?: boolean;
}

export interface PublishPlan {
  release: Release;
  workspace: Workspace;
  stops: Stop[];
  clearance: Clearance;
  /** All that is due on this machine, and what it would do. */
  change: Change;
  effects: Effect[];
}

export interface Published {
  /** The stops that were written. `isVerified` is false where they cannot be read back yet. */
  sent: Map<Stop, { isVerified: boolean }>;
  /** The id under which `undo` knows the local part. */
  change?: string;
}

const stopped = (code: string, message: string, hint: string): SkillwrightError =>
  new SkillwrightError({ code, message, hint });

/** Gives each local stop its update. One that cannot be planned stops no other. */
function changeFor({ pack, version }: Release, stops: readonly Stop[]): Change {
  for (const stop of stops.filter(isDue)) {
    const destination = stop.destination as Destination;
    try {
      if (!isRemote(destination)) stop.update = destination.update({ isOverwriting: isConflict(stop) });
    } catch (error) {
      stop.obstacle = explain(error);
    }
  }
  const updates = stops.flatMap(({ update }) => update ?? []);
  // Links share one snapshot.
  const once = new Map(updates.flatMap(({ steps }) => steps).map((step) => [`${step.kind} ${step.path}`, step]));
  return {
    title: `Publish ${pack.name} ${version}`,
    steps: [...once.values()],
    tidy: updates.flatMap(({ tidy }) => tidy),
  };
}

const hasArrived = (begun: Publication, { destination, holding }: Stop): boolean =>
  destination !== undefined && begun.destination === idOf(destination) && begun.marks.includes(holding?.mark ?? '');

async function plan(context: Context, typed: string | undefined, scratch: string, options: PublishOptions) {
  if (findSecrets(options.changelog ?? '', { certainOnly: true }).length > 0)
    throw stopped('secret', 'The changelog holds a secret.', 'Take it out.');
  if (options.slug !== undefined) requireSlug(options.slug);
  const gathered = await gather(context, originalOf(context, typed, options.workspace), {
    withIgnored: options.withIgnored,
  });
  const workspace = workspaceOf(context, gathered.folder, options.workspace);
  const { files, ...head } = gathered.manifest;
  const shown = assess(context, workspace, gathered);
  const pack = { ...gathered, manifest: { ...head, evidence: shown.evidence, files } };
  const history = readPublications(workspace);

  const { to = [], link, status } = options;
  const earlier = status && to.length === 0 ? new Map(history.map((one) => [one.destination, one.target])) : [];
  const targets = [...targetsFor(context, pack.name, to, link), ...earlier.values()];
  if (targets.length === 0) {
    const hint = 'Name one with --to, such as --to codex, or list them in the setting publish.destinations.';
    throw stopped('no_destination', `${pack.name}, in ${pack.folder}, has no destination.`, hint);
  }
  const copy = path.join(scratch, 'release', pack.name);
  await writeCheckedCopy(context, copy, pack);
  if (!status) await confirmSignature(context, copy, pack);

  const tried = readLastTried(workspace);
  const resumed = tried && isOf(pack, tried) ? [tried] : [];
  const listed = history.findLast(({ target }) => isClawhub(target.settings));
  const slug = options.slug ?? (resumed[0] ?? listed ?? tried)?.slug ?? pack.name;
  const { bump } = options;
  const wanted = { bump, version: options.version ?? (bump ? undefined : resumed[0]?.version) };
  const lookAfter = async (known: readonly Publication[]) => {
    const version = versionFor(pack, known, wanted);
    const changelog = options.changelog ?? [...known, ...resumed].findLast((one) => one.version === version)?.changelog;
    const release = { context, pack, version, slug, changelog, scratch, copy };
    return { release, stops: await survey(release, targets, known, options) };
  };
  const first = await lookAfter(history);
  // A run that was cut short may have sent what it never recorded. That is no stranger's edit, and has used its version.
  const arrived = readUnfinished(workspace).filter((one) => first.stops.some((stop) => hasArrived(one, stop)));
  const { release, stops } = arrived.length > 0 ? await lookAfter([...history, ...arrived]) : first;
  const clearance = clearanceFor(context, workspace, pack, shown, options.unproven);
  if (!status) for (const stop of stops.filter(isDue)) stop.obstacle = obstacleAt(release, stop, clearance, options);
  const change = changeFor(release, status ? [] : stops);
  return { release, workspace, stops, clearance, change, effects: previewChange(change) };
}

/** Packs and verifies a skill, looks at its destinations, and lends `work` the plan. Nothing is written yet. */
export function withPublishPlan<Result>(
  context: Context,
  typed: string | undefined,
  options: PublishOptions,
  work: (plan: PublishPlan) => Promise<Result>,
): Promise<Result> {
  return withScratch(async (scratch) => work(await plan(context, typed, scratch, options)));
}

function publicationAt(release: Release, stop: Stop, marks: (string | undefined)[], isPending = false): Publication {
  const { pack, version, slug, changelog } = release;
  const target = { ...stop.target, settings: { ...stop.target.settings, to: withoutLogin(stop.target.settings.to) } };
  return {
    ...{ destination: idOf(stop.destination as Destination), target },
    ...{ digest: pack.manifest.digest, runBits: runBitsOf(pack), version, slug, changelog },
    marks: marks.filter((mark) => mark !== undefined),
    ...(isPending && { isPending }),
  };
}

const record = ({ release, workspace }: PublishPlan, stop: Stop, marks: (string | undefined)[], isPending = false) =>
  recordPublication(release.context, workspace, publicationAt(release, stop, marks, isPending));

function begin({ release, workspace }: PublishPlan, stop: Stop): Promise<void> {
  // ClawHub shows a version, and every other destination its files.
  const { mark } = holdingOf(release, release.pack.manifest.files);
  return recordBeginning(release.context, workspace, publicationAt(release, stop, [mark, release.version]));
}

/** Writes a remote destination, reads any back, and records it. Returns whether it was seen to hold the package. */
async function finish(plan: PublishPlan, stop: Stop): Promise<boolean> {
  const destination = stop.destination as Destination;
  const problem = (code: string, message: string) =>
    new SkillwrightError({ code, kind: 'problem', message, hint: 'Run `skillwright publish --status`.' });
  const before = stop.holding?.mark;
  // The user may have thought about the plan for a long time.
  if (isRemote(destination) && (await destination.look()).mark !== before)
    throw problem('conflict', 'It was edited after the plan was made, so nothing was sent.');
  const { pendingMark } = isRemote(destination) ? await destination.send({ isOverwriting: isConflict(stop) }) : {};
  const { mark, hasFiles } = await destination.look();
  if (!hasFiles && pendingMark === undefined)
    throw problem('read_back', 'It was written, but what it now holds is not the package.');
  await record(plan, stop, hasFiles ? [mark] : [pendingMark, before], !hasFiles);
  return hasFiles;
}

/** Does all that is due. A failure becomes the obstacle of its stop, and the others go on. */
export async function carryOut(plan: PublishPlan): Promise<Published> {
  const { release, workspace, stops, clearance } = plan;
  const published: Published = { sent: new Map() };
  const attempt = async (some: readonly Stop[], work: () => Promise<unknown>): Promise<void> => {
    await work().catch((error) => {
      for (const stop of some) stop.obstacle = explain(error);
    });
  };
  const due = stops.filter(isDue);
  const local = due.filter(({ destination }) => !isRemote(destination as Destination));
  if (clearance.needsRecord && local.length < due.length)
    await recordUnproven(release.context, workspace, release.pack.manifest.digest, clearance.gaps);
  for (const stop of due) await begin(plan, stop);
  await attempt(local, async () => {
    published.change = (await applyChange(release.context, plan.change))?.id;
  });
  for (const stop of stops.filter(isDue))
    await attempt([stop], async () => published.sent.set(stop, { isVerified: await finish(plan, stop) }));
  if (due.some(({ obstacle }) => obstacle?.code.startsWith('version_')))
    await recordVersionRefused(release.context, workspace, release.slug);
  // What was found in place, as after a run that was cut short, is ours from now on.
  for (const stop of stops.filter(({ state }) => state === 'current')) {
    const { last, holding } = stop;
    const isKnown = last?.version === release.version && !last.isPending && last.marks.includes(holding?.mark ?? '');
    if (!isKnown) await record(plan, stop, [holding?.mark]);
  }
  return published;
}
