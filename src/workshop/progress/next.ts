// The one next step, from all that is known of a workspace.
import fs from 'node:fs';
import path from 'node:path';
import { upwardsFrom } from '../../files/paths.js';
import { readText } from '../../files/read.js';
import { orphanBeside } from '../../library/workspaces.js';
import { hasPlainErrors } from '../../lint/folder.js';
import { INVENTORY_FILE } from '../../receipts/inventory.js';
import { MAX_SKILL_BYTES, SKILL_FILE } from '../../skill/document.js';
import { shorten } from '../../text/format.js';
import type { Audit, Audited, Gap } from '../audit/audit.js';
import { type Link, readBinding } from '../audit/receipts.js';
import type { Book } from '../book.js';
import { unprovenFindings } from '../discover/verify.js';
import type { Question } from '../requirements/questions.js';
import { byPriority, keyOf } from '../requirements/requirement.js';
import type { Step } from '../state.js';
import type { Judged } from './judged.js';

const QUOTED_LENGTH = 160;

const SKILL_IS_GONE =
  'There is no skill in <skill>. If it was renamed to NAME, rename this workspace to NAME-workspace. If not, make the skill.';

const step = (action: string, command: string): Step => ({ action, command: `skillwright ${command}` });

const isUnwritten = (skill: string): boolean =>
  /^(?:- )?(?:\d+\. )?TODO\b/m.test(readText(path.join(skill, SKILL_FILE), MAX_SKILL_BYTES));

/** The command that runs a test or case which already names the requirement. */
function commandThatProves(book: Book, { id }: Audited): string | undefined {
  const { tests = [], triggers = [], behaviour = [] } = book.declared.all() ?? {};
  const isBound = ({ requirements }: { requirements: readonly string[] }): boolean =>
    requirements.some((binding) => readBinding(binding).key === keyOf(id));
  if (tests.some((test) => test.folder === book.workspace.skill && isBound(test))) return 'test';
  if (triggers.some(isBound)) return 'eval <skill> --triggers';
  return behaviour.some(isBound) ? 'eval <skill> --allow model' : undefined;
}

function stepToWriteTest({ id, evidence }: Audited, fact: string, skill: string): Step {
  if (evidence === 'behaviour')
    return step(`${fact} Add a case with "requirements": ["${id}"] to evals/evals.json.`, 'eval <skill> --allow model');
  const otherwise = evidence === 'integration' ? '' : ', or such a trigger case';
  const isStarted = upwardsFrom(skill).some((folder) => fs.existsSync(path.join(folder, INVENTORY_FILE)));
  return step(
    `${fact} Write a test with "requirements: [${id}]" in ${INVENTORY_FILE}${otherwise}.`,
    isStarted ? 'test' : 'test --init',
  );
}

function commandThatMade({ kind, evidence }: Link): string {
  if (kind === 'imported') return 'audit import REPORT';
  if (kind === 'case') return `eval <skill> ${evidence === 'mechanical' ? '--triggers' : '--allow model'}`;
  return 'test';
}

function stepForGap(book: Book, requirement: Audited, { kind, why, link }: Gap, skill: string): Step {
  const { id, evidence } = requirement;
  const fact = `${id} ${why}.`;
  if (kind === 'no-acceptance') return step(fact, `requirement clarify ${id} --accept "CONDITION"`);
  if (kind === 'file-gone') return step(fact, `audit link ${id} FILE`);
  if (evidence === 'review')
    return step(`${fact} Have the skill read against it.`, `audit review ${id} --by NAME --notes "FINDINGS"`);
  const waiting = kind === 'no-receipt' && commandThatProves(book, requirement);
  if (waiting) return step(`${fact} Its test is written, so run it.`, waiting);
  if (!link || kind === 'wrong-class') return stepToWriteTest(requirement, fact, skill);
  return step(`${fact} ${kind === 'not-passed' ? 'Mend the cause, and run' : 'Run'} it again.`, commandThatMade(link));
}

/** Whoever resumes knows only the ids. A past request is not quoted, since a step goes into the ledger. */
function quoting(book: Book, ids: readonly string[], { action, command }: Step): Step {
  const quotes = ids.map((id) => {
    const { text, accept, request } = book.requirement(id);
    return request ? '' : ` ${id}: ${shorten([text, ...accept].join(' → '), QUOTED_LENGTH / ids.length)}`;
  });
  return { action: action + quotes.join(''), command };
}

function stepForQuestion(book: Book, { id, question, answer, requirements }: Question): Step {
  return quoting(book, requirements, step(`${question} Answer with ${answer}.`, `requirement clarify ${id} "ANSWER"`));
}

export function nextStep(book: Book, audit: Audit, [question]: readonly Question[], { rejection, gap }: Judged): Step {
  const { state } = book;
  if (audit.obstacle) return step(audit.obstacle, 'audit');
  if (question) return stepForQuestion(book, question);
  if (state.sources.size > 0 && !state.hasCorpus) return step('Make the sources searchable.', 'corpus build');
  if (!audit.skill)
    return step(book.workspace.skill ? SKILL_IS_GONE : 'Make the skill.', 'new NAME --workspace <workspace>');
  const orphan = orphanBeside(book.workspace);
  if (orphan) return step(`${orphan} has lost its skill. If it is this one's, rename it to <workspace>.`, 'audit');
  if (isUnwritten(audit.skill))
    return step(`Replace each TODO in <skill>/${SKILL_FILE}, then check it.`, 'lint <skill>');
  if (rejection)
    return step(
      `Mend the skill, or the case if it is wrong: an eval rejected it. ${rejection}`,
      'eval <skill> --allow model',
    );
  if (audit.applicable === 0)
    return step('Say what the skill must do, if that is to be audited.', 'requirement add "TEXT" --accept "CONDITION"');
  // Mending the skill makes every receipt stale, so it comes before the first.
  if (audit.verified === 0 && hasPlainErrors(book.context, audit.skill))
    return step('The skill has errors. Mend them before you prove anything.', 'lint <skill>');

  const waiting = book.applicable.filter(({ asked }) => asked);
  const open = audit.requirements.filter(({ id, gaps }) => gaps.length > 0 && !book.requirement(id).asked);
  const [first] = open.sort(byPriority);
  if (first?.gaps[0]) return quoting(book, [first.id], stepForGap(book, first, first.gaps[0], audit.skill));
  const [waiver] = waiting;
  if (waiver) return step(`Ask the user whether to waive ${waiver.id}.`, `proposal show ${waiver.asked?.proposal}`);
  if (state.findings.some(({ id, selected }) => selected && !state.adoptions.has(id)))
    return step('Findings are open: mend them, or have them decided, then look again.', 'discover');
  if (unprovenFindings(book, audit.skill).length > 0)
    return step('Adopted findings still need their five tests.', 'discover verify');
  if (gap) return step(`${gap} Settle that before the skill ships.`, 'eval <skill> --allow model');
  if (state.shipped.has(audit.digest))
    return step('Nothing remains: the skill is verified and shipped. Report what the audit shows.', 'audit');
  return step('Every requirement is verified, so the skill can ship.', 'pack <skill> --out dist');
}
