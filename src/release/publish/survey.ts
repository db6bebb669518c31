// Looks at each destination, and says what a publish would do there.
import { requirePermission } from '../../settings/load.js';
import type { Permission } from '../../settings/permissions.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import type { Update } from '../update.js';
import type { Destination, Holding, Release } from './destination.js';
import { idOf, isOf, type Publication } from './history.js';
import { otherLicence } from './licence.js';
import type { Clearance } from './proof.js';
import { destinationOf, type Target } from './targets.js';

/** `drifted`: edited since our last publish. `foreign`: it holds something that we never published there. */
export type State = 'current' | 'pending' | 'behind' | 'absent' | 'drifted' | 'foreign' | 'unknown';

export interface Stop {
  target: Target;
  state: State;
  destination?: Destination;
  holding?: Holding;
  /** What a folder on this machine gets, once that is planned. */
  update?: Update;
  /** Our last publish there. */
  last?: Publication;
  /** Why nothing can be sent there. */
  obstacle?: SkillwrightError;
}

export interface SurveyOptions {
  allow?: readonly Permission[];
  overwrite?: boolean;
  acceptMit0?: boolean;
}

export const isRemote = (destination: Destination) => 'send' in destination;
export const isDue = ({ state, obstacle }: Stop): boolean => !obstacle && state !== 'current' && state !== 'pending';
export const isConflict = ({ state }: Stop): boolean => state === 'drifted' || state === 'foreign';

function stateOf({ pack, version }: Release, destination: Destination, holding: Holding, own: Publication[]): State {
  const last = own.at(-1);
  const { mark, hasFiles, isUnfinished } = holding;
  if (hasFiles) return isUnfinished ? 'behind' : 'current';
  const isAwaited = last?.isPending && isOf(pack, last) && last.version === version;
  if (isAwaited && (mark === undefined || last.marks.includes(mark))) return 'pending';
  if (mark === undefined) return last && holding.hasHistory ? 'drifted' : 'absent';
  if (holding.isMerged) return 'behind';
  if (!last) return 'foreign';
  // Undo may have put an earlier version of ours back into a folder. Elsewhere that would be somebody's decision.
  const ours = isRemote(destination) ? [last] : own;
  return ours.some(({ marks }) => marks.includes(mark)) ? 'behind' : 'drifted';
}

async function visit(release: Release, target: Target, history: readonly Publication[], allow: readonly Permission[]) {
  const stop: Stop = { target, state: 'unknown' };
  try {
    const destination = await destinationOf(release, target);
    const own = history.filter((one) => one.destination === idOf(destination));
    Object.assign(stop, { destination, last: own.at(-1) });
    if (isRemote(destination) && destination.needsNetwork)
      requirePermission(release.context, allow, 'network', `reach ${destination.address}`);
    stop.holding = await destination.look();
    stop.state = stateOf(release, destination, stop.holding, own);
  } catch (error) {
    stop.obstacle = explain(error);
  }
  return stop;
}

/** Several targets may be one place, as hosts share folders. The first speaks for them. */
export async function survey(
  release: Release,
  targets: readonly Target[],
  history: readonly Publication[],
  { allow = [] }: SurveyOptions,
): Promise<Stop[]> {
  const stops = await Promise.all(targets.map((target) => visit(release, target, history, allow)));
  const addresses = stops.map(({ destination, target }) => destination?.address ?? target.label);
  return stops.filter((_, place) => addresses.indexOf(addresses[place] as string) === place);
}

const ON_OVERWRITING: Partial<Record<Destination['kind'], string>> = {
  copy: ' Added files then stay, and edited ones are kept as NAME.orig.',
  link: ' To keep files of your own there, publish a copy and not a link.',
};

function causeOfConflict({ state, holding }: Stop): string {
  if (holding?.sharedSnapshot)
    return `The snapshot that it would link to was edited through another link: ${holding.sharedSnapshot}.`;
  if (state === 'drifted') return `It was ${holding?.mark ? 'changed' : 'removed'} since the last publish.`;
  return 'It holds another version, which was not published from here.';
}

function conflictAt(stop: Stop): SkillwrightError {
  const { destination } = stop;
  return new SkillwrightError({
    code: 'conflict',
    kind: 'problem',
    message: causeOfConflict(stop),
    hint: `Bring what you want of that into the skill, then publish with --to and --overwrite.${(destination && ON_OVERWRITING[destination.kind]) ?? ''}`,
  });
}

/** Why a destination that is due may not be written. */
export function obstacleAt(release: Release, stop: Stop, clearance: Clearance, options: SurveyOptions) {
  const { destination } = stop;
  if (isConflict(stop) && !options.overwrite) return conflictAt(stop);
  const licence = destination?.kind === 'clawhub' && !options.acceptMit0 && otherLicence(release.pack);
  if (!licence) return destination && isRemote(destination) ? clearance.obstacle : undefined;
  return new SkillwrightError({
    code: 'licence',
    kind: 'blocked',
    message: `ClawHub would relicense it as MIT-0, and its licence is ${licence}.`,
    hint: 'If you have the right to allow that, add --accept-mit-0.',
  });
}
