// The steps that take the hosts' files from one set of our parts to another.

import fs from 'node:fs';
import type { Edit, Json, Step } from '../changes/change.js';
import { readConfig } from '../changes/config.js';
import { conflict } from '../changes/content.js';
import { depthOf, identityOf, isSame } from '../changes/edits.js';
import { editConfig, writeFile } from '../changes/steps.js';
import { isMapping, itemsAt, type Mapping, valueAt } from '../files/data.js';
import { runsOurHook } from '../hosts/config.js';
import { type ConfigFile, type Entry, isEntry, type Part } from '../hosts/wiring.js';
import type { Connection } from './connection.js';
import { EXECUTABLE } from './launcher.js';

/** What makes two parts the same one, though an entry's value or a file's text may differ. */
export function keyOf(part: Part): string {
  return isEntry(part) ? JSON.stringify([part.path, part.at, part.item && identityOf(part.after)]) : part.path;
}

export const byKey = <Some extends Part>(parts: readonly Some[]): Map<string, Some> =>
  new Map(parts.map((part) => [keyOf(part), part]));

/** Hosts add keys of their own to a server's entry, such as `disabled` or a tool's approval. It is still ours. */
function covers(current: unknown, ours: Json): current is Json {
  if (!isMapping(current) || !isMapping(ours)) return isSame(current, ours);
  return Object.entries(ours).every(([key, value]) => isSame(current[key], value));
}

type Reader = (file: ConfigFile) => Mapping | undefined;

/** Reads each file only the first time that it is asked for. */
export function readerOnce(): Reader {
  const contents = new Map<string, Mapping | undefined>();
  return (file) => {
    if (!contents.has(file.path)) contents.set(file.path, readConfig(file));
    return contents.get(file.path);
  };
}

/** A permission or a switch, which a user may write just as we do. Every other part is plainly ours. */
export const isSwitch = (part: Part): boolean => isEntry(part) && part.format !== 'text' && !isMapping(part.after);

const isInPlace = (data: unknown, { at, item, after }: Entry): boolean =>
  item ? itemsAt(data, ...at).some((other) => isSame(other, after)) : covers(valueAt(data, ...at), after);

/**
 * Notes what the user had before any entry of ours came: in `stood` how much of each entry's path, and in `isTheirs`
 * the whole of a switch. Switches beside an entry of ours that nothing records were left by a connection, not by the user.
 */
export function noteWhatStood(all: Connection['parts'], known: readonly Part[]): Connection['parts'] {
  const earlier = byKey(known.filter(isEntry));
  const dataOf = readerOnce();
  // One entry stands for all under the same parent, so that a thousand hidden skills cost no more than one.
  const neighbours = [
    ...new Map(
      [...earlier.values()].map((entry) => [`${entry.path} ${entry.item ? entry.at : entry.at.slice(0, -1)}`, entry]),
    ).values(),
  ];
  const stoodFor = (entry: Entry): number => {
    const data = dataOf(entry);
    const madeByUs = neighbours.flatMap(({ path, at, stood = at.length }) =>
      path === entry.path && stood < at.length && at.slice(0, stood + 1).every((key, place) => key === entry.at[place])
        ? stood
        : [],
    );
    return Math.min(data ? depthOf(data, entry.at) : -1, ...madeByUs);
  };
  const hasRemains = [...all.server, ...all.hooks]
    .filter(isEntry)
    .some((entry) => !isSwitch(entry) && !earlier.has(keyOf(entry)) && isInPlace(dataOf(entry), entry));
  const note = (part: Part): Part => {
    if (!isEntry(part)) return part;
    const recorded = earlier.get(keyOf(part));
    const mayBeTheirs = recorded ? recorded.isTheirs : isSwitch(part) && !hasRemains;
    const isTheirs = (mayBeTheirs && isInPlace(dataOf(part), part)) || undefined;
    return { ...part, stood: recorded?.stood ?? stoodFor(part), isTheirs };
  };
  return {
    server: all.server.map(note),
    hooks: all.hooks.map(note),
    rules: all.rules.map(note),
    slim: all.slim.map(note),
  };
}

const isHook = ({ item, after }: Entry): boolean => item === true && runsOurHook(after);

/** A host lists hooks one by one, or in groups. */
function commandsOf(item: unknown): (string | undefined)[] {
  const grouped = itemsAt(item, 'hooks');
  return (grouped.length > 0 ? grouped : [item]).map((hook) =>
    identityOf(['command', 'args'].map((key) => valueAt(hook, key))),
  );
}

/** A hook of ours that someone has altered would run twice, or be left behind. It goes with ours if it runs nothing else. */
function alteredHookEdits(data: unknown, old: readonly Entry[], wanted: readonly Entry[]): Edit[] {
  const hooks = [...old, ...wanted].filter(isHook);
  const ours = hooks.flatMap(({ after }) => commandsOf(after));
  return [...new Map(hooks.map((hook) => [hook.at.join('.'), hook]))].flatMap(([place, { path, at, stood }]) => {
    const altered = itemsAt(data, ...at).filter(
      (item) => runsOurHook(item) && !hooks.some(({ after }) => isSame(after, item)),
    );
    const isEnding = !wanted.some((entry) => isHook(entry) && isSame(entry.at, at));
    if (
      altered.length === 0 ||
      (isEnding && altered.every((item) => commandsOf(item).every((command) => ours.includes(command))))
    )
      return altered.map((item) => ({ at, item: true, stood, before: item as Json }));
    const hint = `Take the skillwright-hook command out of ${place}, then run the command again.`;
    throw conflict(path, `holds a Skillwright hook that was written or edited by hand, under ${place}`, hint);
  });
}

function editsFor(old: readonly Entry[], wanted: readonly Entry[], data: unknown): Edit[] {
  const altered = alteredHookEdits(data, old, wanted);
  const [before, after] = [byKey(old), byKey(wanted)];
  const current = ({ at, item }: Entry): unknown => (item ? undefined : valueAt(data, ...at));
  const removals = [...before].flatMap(([key, entry]): Edit[] => {
    const { at, item, stood } = entry;
    const found = current(entry);
    // A switch that the user has set otherwise since is theirs now.
    const isReset = found !== undefined && isSwitch(entry) && found !== entry.after;
    return after.has(key) || entry.isTheirs || isReset
      ? []
      : [{ at, item, stood, before: covers(found, entry.after) ? found : entry.after }];
  });
  const additions = [...after].flatMap(([key, entry]): Edit[] => {
    const { at, item, stood } = entry;
    const replaced = item || current(entry) === undefined ? undefined : before.get(key)?.after;
    return covers(current(entry), entry.after) ? [] : [{ at, item, stood, before: replaced, after: entry.after }];
  });
  return [...additions, ...altered, ...removals.reverse()];
}

/** `modeOf` gives the mode for a file that has to be made. */
export function reconcile(
  old: readonly Part[],
  wanted: readonly Part[],
  modeOf?: (file: string) => number | undefined,
): Step[] {
  return [...new Map([...wanted, ...old].map((part) => [part.path, part])).values()].map((file): Step => {
    const [before = [], after = []] = [old, wanted].map((parts) => parts.filter(({ path }) => path === file.path));
    const mode = !isEntry(file) && file.executable ? EXECUTABLE : modeOf?.(file.path);
    if (isEntry(file))
      return editConfig(
        file.path,
        file.format,
        editsFor(before.filter(isEntry), after.filter(isEntry), readConfig(file)),
        mode,
      );
    const textOf = ([part]: Part[]): string | null => (part && !isEntry(part) ? part.text : null);
    return writeFile(file.path, textOf(after), { before: fs.existsSync(file.path) ? textOf(before) : null, mode });
  });
}
