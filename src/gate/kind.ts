// The kind of a prompt, by its wording, by what the user has taught, and by what fits it.
import fs from 'node:fs';
import path from 'node:path';
import { storedTerms } from '../routing/ranker/query.js';
import type { Context } from '../store/context.js';
import { kindByWording, type PromptKind } from './prompt-kind.js';

/** The user's word that prompts like this one are tasks, or are not. */
export interface Ruling {
  id: string;
  verdict: 'task' | 'simple';
  terms: string[];
  at: number;
  project: string;
}

export const RULINGS_FILE = { name: 'prompt-kinds.json', version: 1 };

/** From this confidence on, a match may hold up a task. docs/benchmarks/gate.md gives what that costs and gains. */
export const SURE = 0.7;
/** The cosine from which two prompts are of a kind. To lift the gate takes more than to apply it. */
const ALIKE = { task: 0.4, simple: 0.6 };
/** With fewer words of its own, a follow-up cannot change the subject. */
const LEAST_NEW_TERMS = 3;

/** Read with no schema, as the hook must. `feedback` reports a file that cannot be read, and prompts go on without it. */
export function readRulings({ home }: Context): Ruling[] {
  const file = path.join(home, RULINGS_FILE.name);
  try {
    const state = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
    return state?.version === RULINGS_FILE.version ? state.rulings.filter(({ terms }: Ruling) => terms.length) : [];
  } catch {
    return [];
  }
}

function keysOf(terms: readonly string[]): Set<number> {
  return new Set(storedTerms(terms).flatMap(({ kind, key }) => (kind === 'pair' ? [] : key)));
}

function ruledKind(rulings: readonly Ruling[], terms: readonly string[]): PromptKind | undefined {
  if (rulings.length === 0) return undefined;
  const asked = keysOf(terms);
  const likenessTo = (ruling: Ruling): number => {
    const keys = [...keysOf(ruling.terms)];
    return keys.filter((key) => asked.has(key)).length / Math.sqrt(keys.length * asked.size);
  };
  return rulings
    .map((ruling) => ({ ...ruling, likeness: likenessTo(ruling) }))
    .filter(({ likeness, verdict }) => likeness >= ALIKE[verdict])
    .sort((a, b) => b.likeness - a.likeness || b.at - a.at)[0]?.verdict;
}

/** The kind before routing. */
export function kindOf(
  prompt: string,
  terms: readonly string[],
  { rulings, hasTask }: { rulings: readonly Ruling[]; hasTask: boolean },
): PromptKind {
  const kind = ruledKind(rulings, terms) ?? kindByWording(prompt, hasTask);
  if (kind !== 'task' || terms.length > 0) return kind;
  // Nothing but small talk names no work of its own.
  return hasTask ? 'follow-up' : 'simple';
}

/** Whether what reads as a follow-up is a new task after all: it surely calls for a skill that the last one did not. */
export function changesSubject(
  terms: readonly string[],
  { best, confidence }: { best?: string; confidence: number },
  earlierMatches: readonly string[],
): boolean {
  return best !== undefined && confidence >= SURE && terms.length >= LEAST_NEW_TERMS && !earlierMatches.includes(best);
}
