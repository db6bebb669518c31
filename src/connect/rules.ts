import { isSame } from '../changes/edits.js';
import { isEntry, type Part } from '../hosts/wiring.js';
import { type Library, loadLibrary } from '../library/library.js';
import { briefIndexFile, installedSkillsText, writeBriefIndex } from '../routing/map/memory-index.js';
import type { Context } from '../store/context.js';
import type { Connection } from './connection.js';
import { isSameTarget, readConnections } from './connections.js';
import { byKey, keyOf } from './reconcile.js';

/** One text for every host and chat. */
export const RULE_TEXT = [
  '## Skills',
  '',
  'Before you start a task, look for a skill that fits it. Call the Skillwright tool `find_skills` with the task, then',
  '`load_skill` for a match, and follow what it says. For a skill that the user names, call `load_explicit_skill`.',
  'Without those tools, run `skillwright route "<task>"` and read the file that it names, or look through the skill',
  'files that you were given. If none fits, go on without one.',
].join('\n');

/** The short list of skills for the rule, unless there are none. */
export function installedText(context: Context, library: Library): string | undefined {
  return library.skills.some(({ scope }) => scope !== 'project') ? installedSkillsText(context, library) : undefined;
}

const textOf = (part: Part): unknown => (isEntry(part) ? part.after : part.text);

/** Writes the brief index if a rule points to it. From then on the hook's background refresh keeps it current. */
export function keepBriefIndex(context: Context): void {
  const rules = readConnections(context).flatMap(({ parts }) => parts.rules);
  if (rules.some((part) => String(textOf(part)).includes(briefIndexFile(context))))
    writeBriefIndex(context, loadLibrary({ ...context, roots: [] }));
}

/** Hosts that read one rule file share one block, so the others that have it take its new text too. */
export function sharingRules(made: readonly Connection[], known: readonly Connection[]): Connection[] {
  const blocks = byKey(made.flatMap(({ parts }) => parts.rules));
  const shared = (part: Part): Part => {
    const block = blocks.get(keyOf(part)) ?? part;
    return isSame(textOf(block), textOf(part)) ? part : block;
  };
  const affected = known.filter(
    (other) => !made.some((one) => isSameTarget(one, other)) && other.parts.rules.some((part) => shared(part) !== part),
  );
  return [...made, ...affected].map((one) => ({ ...one, parts: { ...one.parts, rules: one.parts.rules.map(shared) } }));
}
