// The plan and the result of a publish, for people and for --json.
import { shortPath } from '../files/paths.js';
import type { Published, PublishPlan } from '../release/publish/publish.js';
import { isConflict, isDue, isRemote, type State, type Stop } from '../release/publish/survey.js';
import type { Context } from '../store/context.js';
import { count, listOf, shorten } from '../text/format.js';
import { ownFileLines } from './own-files.js';
import { planLines } from './plan.js';
import { style } from './terminal.js';

const STATES: Record<State, string> = {
  current: 'up to date',
  pending: 'sent, and not visible there yet',
  behind: 'behind',
  absent: 'not there',
  drifted: 'drifted: edited since the last publish',
  foreign: 'holds a version that was not published from here',
  unknown: 'unknown',
};

function resultOf(stop: Stop, published?: Published): string {
  const { obstacle } = stop;
  if (obstacle) return obstacle.code === 'conflict' ? 'conflict' : obstacle.kind === 'blocked' ? 'blocked' : 'failed';
  if (published?.sent.has(stop)) return 'published';
  return isDue(stop) ? 'planned' : 'unchanged';
}

/** `state` is what was found before anything was sent. */
export function stopData(stop: Stop, published?: Published): object {
  const { target, destination, state, holding, last, obstacle, update } = stop;
  return {
    ...{ name: target.label, kind: destination?.kind, address: destination?.address, state },
    ...{ result: resultOf(stop, published), undoable: destination && !isRemote(destination) },
    verified: published?.sent.get(stop)?.isVerified ?? state === 'current',
    ...{ kept: update?.kept, setAside: update?.setAside },
    lastVersion: last?.version,
    differing: holding?.mark === undefined ? undefined : holding.differing,
    error: obstacle && { code: obstacle.code, message: obstacle.message, hint: obstacle.hint },
  };
}

function stopLines(context: Context, stop: Stop, said: string, more: readonly string[] = []): string[] {
  const { target, destination, obstacle, holding } = stop;
  const differing = isConflict(stop) && holding?.differing;
  const below = [
    ...(differing ? [`It differs from your version in ${shorten(listOf(differing), 300)}.`] : []),
    ...(obstacle ? [style.dim(obstacle.hint)] : more),
  ];
  const address = destination ? style.dim(` (${shortPath(context, destination.address)})`) : '';
  const words = obstacle ? `${style.red(resultOf(stop))}. ${obstacle.message}` : said;
  return [`  ${style.bold(target.label)}${address}: ${words}`, ...below.map((line) => `    ${line}`)];
}

const ownLines = ({ update }: Stop): string[] => (update ? ownFileLines(update) : []);

function unprovenLines({ stops, clearance }: PublishPlan): string[] {
  const isLeaving = stops.some(({ destination, obstacle }) => destination && isRemote(destination) && !obstacle);
  if (!isLeaving || clearance.obstacle || clearance.gaps.length === 0) return [];
  return ['', `${style.yellow('Unproven.')} ${clearance.gaps.join(' ')}`];
}

export function statusText(context: Context, plan: PublishPlan): string[] {
  const { release, stops } = plan;
  const current = stops.filter(({ state }) => state === 'current').length;
  const said = ({ state, last }: Stop): string => STATES[state] + (last ? ` (last published ${last.version})` : '');
  return [
    `${release.pack.name}: ${current} of ${count(stops.length, 'destination')} up to date.`,
    '',
    ...stops.flatMap((stop) => stopLines(context, stop, said(stop))),
    ...unprovenLines(plan),
  ];
}

export function planText(context: Context, plan: PublishPlan): string[] {
  const { release, stops, effects } = plan;
  const lines = stops.flatMap((stop) => {
    const { destination, state } = stop;
    if (!destination || !isDue(stop)) return stopLines(context, stop, STATES[state]);
    const warning = isConflict(stop) ? [style.yellow('That is overwritten.')] : [];
    if (!isRemote(destination))
      return stopLines(context, stop, `put a ${destination.kind} there. \`undo\` can take this back.`, [
        ...warning,
        ...ownLines(stop),
      ]);
    const action = `${destination.action}. ${style.yellow('`undo` cannot take this back.')}`;
    return stopLines(context, stop, action, [...warning, ...(destination.notes ?? [])]);
  });
  return [
    `${plan.change.title} from ${shortPath(context, release.pack.folder)} (${count(release.pack.files.length, 'file')}, digest ${release.pack.manifest.digest.slice(0, 12)}):`,
    '',
    ...lines,
    ...(effects.length > 0 ? ['', ...planLines(context, effects)] : []),
    ...unprovenLines(plan),
  ];
}

export function resultText(context: Context, plan: PublishPlan, published: Published): string[] {
  const { release, stops } = plan;
  const reached = stops.filter(({ obstacle }) => !obstacle).length;
  const lines = stops.flatMap((stop) => {
    const { destination, state } = stop;
    const sent = published.sent.get(stop);
    if (!sent || !destination) return stopLines(context, stop, STATES[state]);
    const done: Stop = { ...stop, state: 'current' };
    const said = sent.isVerified ? `${style.green('published')}, read back and verified` : STATES.pending;
    return isRemote(destination)
      ? stopLines(context, done, `${said}. \`undo\` cannot take this back.`, destination.notes)
      : stopLines(context, done, said, ownLines(stop));
  });
  return [
    `${release.pack.name} ${release.version} is at ${reached} of ${count(stops.length, 'destination')}.`,
    '',
    ...lines,
    ...unprovenLines(plan),
    ...(reached < stops.length && reached > 0 ? ['', 'Running the command again does only what remains.'] : []),
    ...(published.change
      ? ['', `To revert the part on this machine, run \`skillwright undo ${published.change}\`.`]
      : []),
  ];
}
