import type { Context } from '../../store/context.js';

/** One part of `status`. */
export interface Section {
  /** Its fields in the JSON document. */
  data: object;
  /** Its paragraph, or none if it has nothing to say. */
  lines: string[];
  /** Whether something needs the user, which makes the exit status 1. */
  hasProblem: boolean;
}

export type SectionSource = (context: Context) => Section | Promise<Section>;

export function fixLines({ message, hint }: { message: string; hint: string }): string[] {
  return [message, `  fix: ${hint}`];
}
