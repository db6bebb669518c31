// Writes a pack's results, so that nobody finds a half-written or unverified one under its own name.
import fs from 'node:fs';
import path from 'node:path';
import { isMapping, type Mapping } from '../../files/data.js';
import { realPathSoFar } from '../../files/folders.js';
import { readData } from '../../files/parse.js';
import { isInside } from '../../files/paths.js';
import { replaceWith } from '../../files/replace.js';
import { routeFrom } from '../../files/spelling.js';
import { scanTree } from '../../files/tree.js';
import { runBitsIn } from '../../receipts/receipt.js';
import { isDisposable } from '../../skill/left-out.js';
import { MANIFEST_ENDING } from '../../skill/packed.js';
import { SkillwrightError } from '../../store/errors.js';
import { jsonText, listOf, shorten } from '../../text/format.js';
import { type Manifest, readManifest } from '../manifest.js';
import { bumped, refuseEarlier } from '../version.js';

const MAX_CATALOGUE_BYTES = 16 * 2 ** 20;
const ELSEWHERE = 'Name another folder with --out.';

/** Stops unless all of the paths, given from `out`, are free or may be replaced. */
export function requireFree(out: string, names: readonly string[], force = false): void {
  const taken = force ? undefined : names.map((name) => path.join(out, name)).find(fs.existsSync);
  if (taken === undefined) return;
  throw new SkillwrightError({
    code: 'output_exists',
    message: `${taken} exists already.`,
    hint: 'Add --force to replace it, or name another folder with --out.',
  });
}

/** The manifest of the plugin that an earlier pack left in this folder. It gives the version even once the folder is gone. */
export function earlierPlugin(folder: string): Manifest | undefined {
  const file = folder + MANIFEST_ENDING;
  return fs.existsSync(file) ? readManifest(file) : undefined;
}

/** A plugin's users get an update only when its version changes. */
export function requireNewVersion(
  folder: string,
  { name, release, digest, files }: Manifest,
  earlier?: Manifest,
): void {
  if (release === undefined || !fs.existsSync(folder)) return;
  refuseEarlier(name, release, earlier?.release);
  if (release !== earlier?.release || (digest === earlier.digest && runBitsIn(files) === runBitsIn(earlier.files)))
    return;
  throw new SkillwrightError({
    code: 'version_taken',
    message: `The plugin ${name} ${release} was packed with other bytes or run bits, so its users would get no update.`,
    hint: `Raise metadata.version or give a new --version, such as ${bumped(release, 'patch')}. If nobody has ${release} yet, remove ${folder}.`,
  });
}

/**
 * A plugin's folder is replaced whole and cannot be undone, so even `--force` takes only the bytes that the manifest
 * beside it lists, and those that are written `fresh` anyway.
 */
export function requireDisposable(
  folder: string,
  sources: readonly string[],
  fresh: Manifest,
  earlier?: Manifest,
): void {
  const real = realPathSoFar(folder);
  const source = sources.find((file) => isInside(real, file));
  if (source) {
    const message = `The plugin would replace ${folder}, which holds the skill ${path.dirname(source)} itself.`;
    throw new SkillwrightError({ code: 'output_inside', message, hint: ELSEWHERE });
  }
  if (!fs.existsSync(real)) return;
  const ours = new Set([...(earlier?.files ?? []), ...fresh.files].map((file) => file.sha256 + file.path));
  const { files, refused } = scanTree(real, { leaveOut: isDisposable });
  const foreign = [
    ...files.filter((file) => !ours.has(file.sha256 + file.path)).map((file) => file.path),
    ...refused.map((one) => routeFrom(real, one.path)),
  ];
  if (foreign.length > 0) {
    throw new SkillwrightError({
      code: 'output_foreign',
      message: `The plugin would replace ${folder}, where these are not as pack wrote them: ${shorten(listOf(foreign), 600)}.`,
      hint: `${ELSEWHERE} Or bring what you want of them into the skill, and remove them there.`,
    });
  }
}

/**
 * Carries into a staged catalogue what the earlier one in `out` lists under `key` by other names, as far as it `stays`.
 * Fields that were added by hand stand too, and so does the heading of a catalogue that is more than this pack's.
 */
export function keepEarlierEntries(
  [stage, out]: [string, string],
  file: string,
  key: string,
  stays: (entry: Mapping) => boolean = () => true,
): void {
  const [earlier, fresh] = [out, stage].map((top) => readData(path.join(top, file), 'json', MAX_CATALOGUE_BYTES));
  const entriesOf = (data: Mapping | undefined): Mapping[] => [data?.[key]].flat().filter(isMapping);
  const names = new Set(entriesOf(fresh).map(({ name }) => name));
  const others = entriesOf(earlier).filter((entry) => !names.has(entry.name) && stays(entry));
  const renewed = entriesOf(fresh).map((entry) => ({
    ...entriesOf(earlier).find(({ name }) => name === entry.name),
    ...entry,
  }));
  const isOursAlone = others.length === 0 && earlier?.name === fresh?.name;
  const merged = { ...fresh, ...earlier, ...(isOursAlone && fresh), [key]: [...others, ...renewed] };
  fs.writeFileSync(path.join(stage, file), jsonText(merged));
}

/** Moves the files and folders of these names from `stage` into `out`, in place of what is there. */
export function deliver(stage: string, out: string, names: readonly string[]): void {
  for (const name of names) {
    const [from, to] = [path.join(stage, name), path.join(out, name)];
    fs.mkdirSync(path.dirname(to), { recursive: true });
    replaceWith(to, (temporary) => fs.cpSync(from, temporary, { recursive: true }));
  }
}
