import { type Mapping, valueAt } from '../files/data.js';
import { SkillwrightError } from '../store/errors.js';

export const BUMPS = ['major', 'minor', 'patch'] as const;
export type Bump = (typeof BUMPS)[number];

const SEMVER = /^(?:0|[1-9]\d{0,8})(?:\.(?:0|[1-9]\d{0,8})){2}(?:-[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?$/;

/** The version without a leading `v`, or undefined if it is not of the form 1.2.3 or 1.2.3-beta.1. */
export function asVersion(typed: unknown): string | undefined {
  const version = String(typed).trim().replace(/^v/i, '');
  return SEMVER.test(version) ? version : undefined;
}

export function declaredVersion(frontmatter: Mapping): string | undefined {
  return asVersion(valueAt(frontmatter, 'metadata', 'version') ?? frontmatter.version);
}

const numbersOf = (version: string): number[] => version.split(/[.-]/, 3).map(Number);

/** Whether it comes after the other. A pre-release comes before its release. */
export function isLater(version: string, other: string): boolean {
  const theirs = numbersOf(other);
  const step = numbersOf(version)
    .map((number, place) => number - (theirs[place] as number))
    .find(Boolean);
  if (step) return step > 0;
  const [label, otherLabel] = [version, other].map((one) => /-(.*)/.exec(one)?.[1]);
  return (
    otherLabel !== undefined && (label === undefined || label.localeCompare(otherLabel, 'en', { numeric: true }) > 0)
  );
}

export const highestOf = (versions: readonly string[]): string | undefined =>
  versions.toSorted((a, b) => Number(isLater(a, b)) - Number(isLater(b, a))).at(-1);

/** Those who have the higher version would take new bytes for old ones, and never get them. */
export function refuseEarlier(name: string, version: string, highest: string | undefined): void {
  if (highest === undefined || !isLater(highest, version)) return;
  throw new SkillwrightError({
    code: 'version_behind',
    message: `${name} ${version} would come after ${highest}, which is higher.`,
    hint: `Give a --version above ${highest}, such as ${bumped(highest, 'patch')}.`,
  });
}

/** As npm does it: a pre-release becomes the release that it led up to, where that is a step of this size. */
export function bumped(version: string, bump: Bump): string {
  const numbers = numbersOf(version);
  const at = BUMPS.indexOf(bump);
  if (version.includes('-') && !numbers.slice(at + 1).some(Boolean)) return numbers.join('.');
  return numbers.map((number, place) => (place < at ? number : place === at ? number + 1 : 0)).join('.');
}

export const releaseTag = (name: string, version: string): string => `${name}-v${version}`;
