import { isDeepStrictEqual } from 'node:util';
import { refusal } from '../../store/refusal.js';
import type { Book } from '../book.js';
import { isVagueCondition, openQuestions, type Question, settlementOf } from './questions.js';
import { type Draft, keyOf, readDraft, type Terms } from './requirement.js';
import { waive } from './waive.js';

export type Revision = Partial<Pick<Draft, 'text' | 'accept' | 'priority' | 'evidence'>>;

const KEEP = /^(?:keep|both|keep both|保留|都保留|都要)[.。]?$/i;

function revise(book: Book, id: string, revision: Revision): Promise<void> {
  return book.record(() => {
    const requirement = book.requirement(id);
    const changes = Object.entries(readDraft({ ...revision, source: requirement.id })).filter(
      ([field, value]) => !isDeepStrictEqual(value, requirement[field as keyof Terms]),
    );
    const data = { id: requirement.id, ...Object.fromEntries(changes) };
    return changes.length > 0 ? [{ type: 'requirement.revised', data }] : [];
  });
}

function settle(book: Book, { kind, requirements }: Question): Promise<void> {
  const about = () => requirements.map((id) => book.requirement(id));
  return book.record(() => [{ type: 'question.settled', data: { question: settlementOf(kind, about()) } }]);
}

async function answerQuestion(book: Book, question: Question, answer: string): Promise<void> {
  const { kind, requirements } = question;
  const [id = ''] = requirements;
  const wrongForm = refusal('usage', `That does not answer: ${question.question}`, `Answer with ${question.answer}.`);
  if (KEEP.test(answer)) {
    if (kind === 'acceptance') throw wrongForm;
    return settle(book, question);
  }
  if (requirements.length === 1) {
    const kept = book.requirement(id).accept.filter((condition) => !isVagueCondition(condition));
    await revise(book, id, { accept: [...kept, answer] });
    return isVagueCondition(answer) ? undefined : settle(book, { ...question, kind: 'vague' });
  }
  const chosen = keyOf(answer.replace(/^(?:keep |保留)/i, ''));
  const [stays, goes] = keyOf(id) === chosen ? requirements : requirements.toReversed();
  if (!stays || !goes || keyOf(stays) !== chosen) throw wrongForm;
  await waive(book, goes, `It ${kind === 'conflict' ? 'conflicts with' : 'repeats'} ${stays}, which stays.`);
}

/** The open question about a requirement that an answer of this form fits best. */
function questionFor({ state }: Book, questions: readonly Question[], id: string, answer: string): Question {
  const own = questions.filter(({ requirements }) => requirements.includes(id));
  const isChoice = KEEP.test(answer.trim()) || state.requirements.has(keyOf(answer));
  const question = own.find(({ requirements }) => isChoice === requirements.length > 1) ?? own[0];
  if (question) return question;
  throw refusal('usage', `No question about ${id} is open.`, 'To change it, give --text or --accept.');
}

/**
 * Answers a question, named by its id or by a requirement that it is about, or changes a requirement's terms.
 * Gives the ids of the requirements concerned.
 */
export async function clarify(book: Book, subject: string, answer: string, revision: Revision): Promise<string[]> {
  const isRevision = Object.values(revision).some(Boolean);
  if (!answer.trim() && !isRevision)
    throw refusal(
      'usage',
      'No answer was given.',
      'Put it after the id, or give --text, --accept, --priority or --evidence.',
    );
  const questions = openQuestions(book);
  const named = questions.find(({ id }) => keyOf(id) === keyOf(subject));
  if (named && isRevision && named.requirements.length > 1)
    throw refusal(
      'usage',
      `${named.id} is about two requirements.`,
      'Name the one to change in place of the question.',
    );
  const { id } = book.requirement(named?.requirements[0] ?? subject);
  const question = answer.trim() ? (named ?? questionFor(book, questions, id, answer)) : undefined;
  // Checked before the answer is recorded, so that a wrong option leaves nothing half done.
  readDraft({ ...revision, source: id });
  if (question) await answerQuestion(book, question, answer.trim());
  await revise(book, id, revision);
  return question?.requirements ?? [id];
}
