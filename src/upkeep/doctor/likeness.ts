// Finds copies without comparing every pair: a MinHash of each text's runs of three words, looked up in bands.
import { forEachTerm } from '../../text/analyser.js';
import { hashText, scramble } from '../../text/hash.js';

export interface Sketch {
  /** Equal for texts that differ only in white space. */
  exact: number;
  /** For each bin, a character from the least hash that fell into it. A string is the quickest to store and to look up. */
  least: string;
}

const BINS = 64;
const BAND = 4;
const EMPTY = '\uffff';
/** The share of their word runs that two texts must have in common. */
const NEAR = 0.7;

export function sketchOf(text: string): Sketch {
  const least = new Uint32Array(BINS).fill(2 ** 32 - 1);
  let [second, first] = [0, 0];
  forEachTerm(text, ({ hash }) => {
    const run = scramble(hash + Math.imul(first, 31) + Math.imul(second, 961));
    if (run < (least[run % BINS] as number)) least[run % BINS] = run;
    second = first;
    first = hash;
  });
  // The lowest bits chose the bin, and the highest of a least hash are mostly zero.
  const characters = String.fromCharCode(...least.map((run) => run / BINS));
  return { exact: hashText(text.replaceAll('\r', '').trim()), least: characters };
}

function likeness({ least: a }: Sketch, { least: b }: Sketch): number {
  let [same, used] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    if (a[bin] === EMPTY && b[bin] === EMPTY) continue;
    used++;
    if (a[bin] === b[bin]) same++;
  }
  return used === 0 ? 0 : same / used;
}

function bandsOf({ least }: Sketch): string[] {
  const bands: string[] = [];
  for (let start = 0; start < BINS; start += BAND) {
    const band = least.slice(start, start + BAND);
    if (band !== EMPTY.repeat(BAND)) bands.push(band + start);
  }
  return bands;
}

/** Groups of two or more, in which each is much like the first. */
export function groupsOfCopies<Item extends { sketch: Sketch }>(items: readonly Item[]): Item[][] {
  const byBand = new Map<string, Item[]>();
  const groups: Item[][] = [];
  for (const item of items) {
    const bands = bandsOf(item.sketch);
    const group = bands
      .map((band) => byBand.get(band))
      .find((known) => known?.[0] && likeness(known[0].sketch, item.sketch) >= NEAR);
    if (group) {
      group.push(item);
      continue;
    }
    const own = [item];
    groups.push(own);
    for (const band of bands) if (!byBand.has(band)) byBand.set(band, own);
  }
  return groups.filter((group) => group.length > 1);
}
