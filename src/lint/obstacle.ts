import { slashed } from '../files/spelling.js';
import { PROFILES } from '../hosts/profiles.js';
import { SIGNATURE_FILE } from '../skill/names.js';
import type { Subject } from './subject.js';

const MANAGED = ['/node_modules/', ...Object.values(PROFILES).flatMap(({ managedFolders = [] }) => managedFolders)];

/** Whether the path lies in a plugin cache or a package, which the next update writes anew. */
export function isManaged(file: string): boolean {
  const portable = slashed(file);
  return MANAGED.some((part) => portable.includes(part));
}

/** Why no fix may touch the skill, if that is so. It completes "It is left alone because ...". */
export function obstacleTo(subject: Subject): string | undefined {
  const { found, inventory, document } = subject;
  if (inventory.entries.has(SIGNATURE_FILE)) return `it is signed, and any change would break ${SIGNATURE_FILE}`;
  if (isManaged(found.file)) return 'it lies in a plugin cache or a package, which the next update overwrites';
  if (found.linkedFile) return 'its SKILL.md is a link to a file elsewhere';
  const isLossy = subject.hasFault('not-utf-8') || (subject.hasFault('utf-16') && document.text.includes('\ufffd'));
  return isLossy ? 'its encoding is unknown, and saving it would lose characters' : undefined;
}
