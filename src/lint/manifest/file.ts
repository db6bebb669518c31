import path from 'node:path';
import { isInside, realPath } from '../../files/paths.js';
import type { Found } from '../../library/walk.js';
import type { Selection } from '../targets.js';

export const MANIFEST_FILE = 'skills.manifest.yaml';
export const MANIFEST_VERSION = 1;
/** What a scaffold writes where only a person can know. */
export const UNCLASSIFIED = 'unclassified';

/** The fields that take one of some words. */
export const CHOICES = {
  lifecycle: ['draft', 'experimental', 'active', 'deprecated', 'retired'],
  invocation: ['both', 'user', 'model'],
  'side-effects': ['none', 'local', 'external'],
  compounding: ['none', 'manual', 'automatic'],
} as const;

export type Invocation = (typeof CHOICES.invocation)[number];

/** The selected skills that lie below the manifest's folder, by the path from there to each one's folder. */
export function skillsUnder(manifest: string, { targets }: Selection): Map<string, Found> {
  const top = realPath(path.dirname(manifest)) ?? path.dirname(manifest);
  const inside = targets.map(({ found }) => found).filter(({ file }) => isInside(top, file));
  return new Map(inside.map((found) => [keyOf(path.relative(top, path.dirname(found.file))), found]));
}

/** One spelling for a path, however it was typed. */
export function keyOf(typed: string): string {
  return path.posix.normalize(typed.replaceAll('\\', '/').normalize('NFC')).replace(/\/(?:SKILL\.md)?$/, '');
}
