import type { Library } from '../../library/library.js';
import { hashName } from '../../text/hash.js';

export const shelfNames = ({ survey }: Library): string[] => survey.shelves.map(({ name }) => name);

/** The folder in the cache for what is worked out from the skills of these shelves together. */
export function mapFolder(shelves: readonly string[]): string {
  return `map-${hashName(shelves.join('\0'))}`;
}
