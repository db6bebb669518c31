// Seeded damage to a file's bytes. STRESS_TRIALS multiplies the tries.
import { seededRandom } from '../../../bench/support/data.mjs';

const TRIALS = Number(process.env.STRESS_TRIALS ?? 1);
const NUMBERS = ['0', '-1', '1e9', '0.5', '99999999999', '7'];

/** Gives `count` damaged copies. The damage falls within the first `reach` bytes. */
export function* damagedCopies(sound, count, reach = sound.length) {
  const random = seededRandom(sound.length);
  const below = (end) => Math.floor(random() * end);
  const stretch = () => {
    const start = below(reach);
    return [start, Math.min(sound.length, start + 1 + below(2 ** below(13)))];
  };
  const damages = [
    (bytes) => bytes.fill(0, ...stretch()),
    (bytes) => bytes.fill(0xff, ...stretch()),
    (bytes) => bytes.map((byte, place) => (place < reach && random() < 4 / reach ? byte ^ (1 << below(8)) : byte)),
    (bytes) => bytes.copyWithin(below(reach), ...stretch()),
    (bytes) => bytes.subarray(0, below(bytes.length)),
    (bytes) => {
      const numbers = [...bytes.toString('latin1', 0, reach).matchAll(/\d+/g)];
      bytes.write(NUMBERS[below(NUMBERS.length)], numbers[below(numbers.length)]?.index ?? 0);
      return bytes;
    },
  ];
  for (let trial = 0; trial < count * TRIALS; trial++) yield damages[trial % damages.length](Buffer.from(sound));
}
