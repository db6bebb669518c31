// What belongs to a skill's making, and not to its use.
import type { Problem, Rule } from '../rule.js';
import type { Subject } from '../subject.js';
import { findHeading } from './headings.js';

const TEST_HEADING = /test(?:ing|s for|s of)? th(?:is|e) skill|skill(?:'s)? (?:self-)?tests|测试(?:本|此|该)技能/i;
const DEVELOPMENT_FILE =
  /^(?:scripts\/)?(?:tests?|__tests__|\.pytest_cache|coverage|htmlcov)$|^(?:scripts\/)?(?:test_[^/]*\.py|[^/]*_test\.py|conftest\.py|[^/]*\.(?:test|spec)\.[cm]?[jt]s)$/;

const developmentFiles = ({ inventory }: Subject): string[] =>
  [...inventory.entries.keys()].filter((route) => DEVELOPMENT_FILE.test(route));

function testInstructions(subject: Subject): Problem[] {
  const { text } = subject.document;
  const message = 'These instructions are for testing the skill, and cost every agent that uses it.';
  const heading = findHeading(subject, TEST_HEADING);
  if (heading >= 0) return [{ message, offset: heading }];
  const own = developmentFiles(subject);
  const runs =
    own.length > 0
      ? [...text.matchAll(/\b(?:pytest|unittest|vitest|jest|bats|node --test|python3?) [^\n]{1,200}/g)]
      : [];
  const run = runs.find(([command]) =>
    command.split(/[\s`]/).some((word) => own.some((route) => `${word}/`.startsWith(`${route}/`))),
  );
  return run ? [{ message, offset: run.index }] : [];
}

export const DEVELOPMENT_RULES: readonly Rule[] = [
  {
    id: 'development-files',
    severity: 'warning',
    summary: 'Development tests lie inside the skill',
    remedy: 'Move them beside the skill. Eval cases belong in `evals/`, which is never shipped.',
    check: (subject) =>
      developmentFiles(subject).map((route) => ({
        message: `${route} is for developing the skill, and would be installed with it.`,
        file: subject.inventory.entries.get(route)?.file,
      })),
  },
  {
    id: 'development-instructions',
    severity: 'warning',
    summary: 'The body says how to test the skill itself',
    remedy: "Move that to the repository's README.",
    check: testInstructions,
  },
];
