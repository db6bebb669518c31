import { listOf } from '../../text/format.js';
import type { Book } from '../book.js';
import { findPairs, type Pair } from './pairs.js';
import { byPriority, type Priority, type Requirement } from './requirement.js';
import { isMeasurable, vagueWords } from './wording.js';

/** In the order in which they are asked, within one priority. */
const KINDS = ['conflict', 'acceptance', 'duplicate', 'vague'] as const;

export interface Question {
  id: string;
  kind: (typeof KINDS)[number];
  /** The highest of its requirements'. */
  priority: Priority;
  requirements: string[];
  /** False where it is only likely that something is wrong. */
  isCertain: boolean;
  question: string;
  /** The form of answer that it needs. */
  answer: string;
}

/** An answer holds for the requirements as they then were, so the question returns if one is reworded. */
export function settlementOf(kind: Question['kind'], about: readonly Requirement[]): string {
  return [kind, ...about.map(({ id, revision }) => `${id}@${revision}`).sort()].join(' ');
}

export const isVagueCondition = (condition: string): boolean =>
  !isMeasurable(condition) && vagueWords(condition).length > 0;

function ownQuestion(requirement: Requirement, settled: ReadonlySet<string>): Question | [] {
  const { id, text, accept, priority } = requirement;
  const unmeasured = [text, ...accept].some(isMeasurable) ? [] : [text];
  const words = [...new Set([...unmeasured, ...accept.filter(isVagueCondition)].flatMap(vagueWords))];
  const quoted = listOf(words.map((word) => `"${word}"`));
  const ask = (kind: Question['kind'], question: string, answer: string): Question => ({
    id: `${kind}-${id}`,
    kind,
    priority,
    requirements: [id],
    isCertain: kind === 'acceptance',
    question,
    answer,
  });
  if (accept.length === 0) {
    const question = `What would show that ${id} is met?${quoted && ` Its wording is vague: ${quoted}.`}`;
    return ask('acceptance', question, 'one condition that a test could check, such as an input and its result');
  }
  if (words.length === 0 || settled.has(settlementOf('vague', [requirement]))) return [];
  return ask(
    'vague',
    `What exactly does ${id} mean by ${quoted}?`,
    'a condition with a figure or an example, or "keep"',
  );
}

function pairQuestion({ kind, isCertain, why, earlier, later }: Pair): Question {
  const verb = kind === 'conflict' ? 'conflict' : 'repeat each other';
  return {
    id: `${kind}-${earlier.id}-${later.id}`,
    kind,
    priority: byPriority(earlier, later) < 0 ? earlier.priority : later.priority,
    requirements: [earlier.id, later.id],
    isCertain,
    question: `${earlier.id} and ${later.id} ${isCertain ? '' : 'may '}${verb}: ${why}. Which stays?`,
    answer: `${earlier.id}, ${later.id} or "both"`,
  };
}

/** What must be asked before the requirements can be relied on, the most pressing first. */
export function openQuestions(book: Book): Question[] {
  const settled = book.state.settledQuestions;
  const requirements = book.applicable.filter(({ asked }) => !asked);
  const pairs = findPairs(requirements, ({ kind, earlier, later }) =>
    settled.has(settlementOf(kind, [earlier, later])),
  );
  const questions = [...pairs.map(pairQuestion), ...requirements.flatMap((one) => ownQuestion(one, settled))];
  return [...new Map(questions.map((question) => [question.id, question])).values()].sort(
    (a, b) => byPriority(a, b) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );
}
