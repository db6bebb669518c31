export type AilmentKind =
  | 'unreadable'
  | 'unsafe'
  | 'lint-error'
  | 'dead-link'
  | 'broken-reference'
  | 'missing-program'
  | 'missing-skill'
  | 'duplicate'
  | 'near-duplicate'
  | 'same-name'
  | 'rivals'
  | 'stale-plugin';

/** Something wrong with the library, on whatever host. */
export interface Ailment {
  kind: AilmentKind;
  message: string;
  remedy: string;
  /** The skills' Markdown files, or the link or folder at fault. */
  paths: string[];
}

/** The kinds that keep a skill from working, and so make `doctor` exit 1. The rest are advice. */
export const GRAVE_KINDS: readonly AilmentKind[] = ['unreadable', 'unsafe', 'dead-link', 'missing-program'];
