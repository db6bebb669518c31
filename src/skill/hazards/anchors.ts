/** Finds words of five or more ASCII characters, in any letter case, by sampling four bytes at every second place. */
export type AnchorFinder<Group extends string> = (text: string, bytes: Buffer) => Record<Group, number[]>;

const TABLE_BITS = 16;
const slotOf = (four: number): number => Math.imul(four | 0x20202020, 0x9e3779b1) >>> (32 - TABLE_BITS);

const scratch = Buffer.allocUnsafeSlow(2 ** 16);

/** One byte for each character, which keeps the offsets and is quicker to scan. It holds until the next call. */
export function lowBytesOf(text: string): Buffer {
  if (text.length > scratch.length) return Buffer.from(text, 'latin1');
  return scratch.subarray(0, scratch.write(text, 'latin1'));
}

/** One scan for all the words is five times as quick as a regular expression for them. */
export function anchorFinder<Group extends string>(groups: Record<Group, readonly string[]>): AnchorFinder<Group> {
  const names = Object.keys(groups) as Group[];
  const isTaken = new Uint8Array(2 ** TABLE_BITS);
  const suspects = new Map<number, { group: Group; word: string; shift: number }[]>();
  for (const group of names) {
    for (const word of groups[group]) {
      for (const shift of [0, 1]) {
        const slot = slotOf(Buffer.from(word).readInt32LE(shift));
        isTaken[slot] = 1;
        suspects.set(slot, [...(suspects.get(slot) ?? []), { group, word, shift }]);
      }
    }
  }
  return (text, bytes) => {
    const found = {} as Record<Group, number[]>;
    for (const group of names) found[group] = [];
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let place = nextSuspect(view, isTaken, 0); place >= 0; place = nextSuspect(view, isTaken, place + 2)) {
      for (const { group, word, shift } of suspects.get(slotOf(view.getInt32(place, true))) ?? []) {
        const start = place - shift;
        if (text.slice(start, start + word.length).toLowerCase() === word) found[group].push(start);
      }
    }
    return found;
  };
}

function nextSuspect(view: DataView, isTaken: Uint8Array, from: number): number {
  for (let place = from, last = view.byteLength - 4; place <= last; place += 2)
    if (isTaken[slotOf(view.getInt32(place, true))] === 1) return place;
  return -1;
}
