// A posting is three bytes: the document's number, and one byte for how strongly it has the term.
import { scramble } from '../../text/hash.js';

export const POSTING_BYTES = 3;
/** The lowest bit of the last byte: the term is in the name or the description. */
export const IN_HEAD = 1;

const LEVELS = 127;

/** Packs a strength from 0 to 1. Squaring the levels keeps weak ones apart. */
export function packImpact(strength: number, mark: number): number {
  return (Math.max(1, Math.round(Math.sqrt(strength) * LEVELS)) << 1) | (mark & IN_HEAD);
}

/** The strength is this times the square of the byte without its lowest bit. */
export const IMPACT_UNIT: number = 1 / LEVELS ** 2;

export function strengthOf(impact: number): number {
  return (impact >> 1) ** 2 * IMPACT_UNIT;
}

/** The key of two terms that follow each other. */
export function pairKey(first: number, second: number): number {
  return scramble((Math.imul(first, 31) + second) | 0) | 0;
}
