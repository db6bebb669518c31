// Base64 and hexadecimal data look random all over, so the search for secrets is slow there, and a find is an accident.
const IS_DIGIT = Uint8Array.from({ length: 256 }, (_, code) => Number(/[A-Za-z0-9+/]/.test(String.fromCharCode(code))));
const [CR, LF] = [13, 10];
/** Encoders break their lines at 60 characters or more. A list of keys has shorter ones, or other signs. */
const SHORTEST_LINE = 60;
const SHORTEST_BLOCK = 256;
/** Enough to judge a key whose prefix or header stands just before the data. */
const LEAD = 64;
const LONGEST_PREFIX = 16;

/** Where the long lines of encoded data end that go on from `start`. */
function blockEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  for (let place = start; ; ) {
    const lineStart = place;
    while (place < bytes.length && IS_DIGIT[bytes[place] as number]) place++;
    // Only the first line can be one that the search came upon half-way.
    if ((lineStart > start || start === 0) && place - lineStart < SHORTEST_LINE) return end;
    // A word that the data runs into may begin a key.
    const isLineEnd = place === bytes.length || bytes[place] === CR || bytes[place] === LF;
    if (!isLineEnd) return Math.max(end, place - LONGEST_PREFIX);
    end = place;
    if (bytes[place] === CR) place++;
    place++;
  }
}

/** The stretches of the bytes that are not the inside of a block of encoded data. */
export function outsideEncodedData(bytes: Uint8Array): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  let from = 0;
  for (let probe = 0; probe + SHORTEST_BLOCK <= bytes.length; probe += SHORTEST_BLOCK) {
    const end = IS_DIGIT[bytes[probe] as number] ? blockEnd(bytes, probe) : probe;
    if (end - probe < SHORTEST_BLOCK) continue;
    stretches.push([from, probe === 0 ? 0 : probe + LEAD]);
    from = probe = end;
  }
  stretches.push([from, bytes.length]);
  return stretches;
}
