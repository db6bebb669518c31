import type { Command } from 'commander';
import { EVIDENCE_CLASSES, PROOF_CLASSES } from '../../receipts/receipt.js';
import { count, formatNumber, listOf, shorten } from '../../text/format.js';
import type { ImportOptions, Review } from '../../workshop/audit/attest.js';
import type { Book } from '../../workshop/book.js';
import { settle } from '../../workshop/progress/settle.js';
import { commaList, examples, oneOf } from '../options.js';
import type { Define } from '../session.js';
import { moreLine, style, table } from '../terminal.js';
import { candidateOf, openBook, presentWithNext } from '../workshop.js';
import { describeAudit } from '../workshop-text.js';

type Attest = typeof import('../../workshop/audit/attest.js');

const TESTS_SHOWN = 20;

function describeImport({
  imported,
  bound,
  unbound,
  failedUnbound,
}: Awaited<ReturnType<Attest['importReceipts']>>): string {
  const rows = bound.map(({ requirements, outcome, name }) => [requirements.join(', '), outcome, name]);
  const failed = `${formatNumber(failedUnbound.length)} of those failed, which the audit does not count`;
  return [
    `Made ${count(imported, 'receipt')}; ${count(unbound, 'test')} named no requirement.`,
    ...(failedUnbound.length > 0 ? [style.red(`${failed}: ${shorten(listOf(failedUnbound), 300)}.`)] : []),
    table(rows.slice(0, TESTS_SHOWN)),
    ...moreLine(imported - TESTS_SHOWN, '--json'),
  ].join('\n');
}

export const define: Define = (command, session) => {
  /** Records evidence, and then shows the audit that results. */
  async function attest<Done extends object>(
    own: Command,
    record: (tools: Attest, book: Book, candidate?: string) => Promise<Done>,
    describe: (done: Done) => string,
  ): Promise<void> {
    const [book, candidate] = [openBook(session, own), candidateOf(session, own)];
    const done = await record(await import('../../workshop/audit/attest.js'), book, candidate);
    const settled = await settle(book, candidate);
    const { verified, applicable } = settled.audit;
    presentWithNext(
      session,
      settled,
      { ...done, verified, applicable },
      () => `${describe(done)}\n\n${describeAudit(settled.audit)}`,
    );
  }

  command
    .description('say which requirements are verified for the skill as it now is')
    .option('--candidate <dir>', 'a changed copy, in place of the skill')
    .option('--workspace <dir>', 'the workspace to use; by default, that of the current folder')
    .addHelpText('after', examples('audit', 'audit import pdf-workspace/junit.xml'))
    .action(async () => {
      const settled = await settle(openBook(session, command), candidateOf(session, command));
      const { audit } = settled;
      presentWithNext(session, settled, audit, () => describeAudit(audit), audit.complete ? 'fine' : 'problem');
    });

  command
    .command('import')
    .description('make receipts from JUnit XML or JSON that lies in the workspace')
    .argument('<report>', 'its tests name their requirements, as in test_R1_merges')
    .option('--class <class>', `${EVIDENCE_CLASSES.join(', ')}; by default mechanical`, oneOf(PROOF_CLASSES))
    .option('--requirement <ids>', 'bind every test of the report to these', commaList)
    .addHelpText('after', examples('audit import pdf-workspace/junit.xml --class integration'))
    .action((report: string, options: ImportOptions, own: Command) =>
      attest(
        own,
        ({ importReceipts }, book, candidate) => importReceipts(book, report, options, candidate),
        describeImport,
      ),
    );

  command
    .command('review')
    .description('record a reading of the skill, for requirements that need review evidence')
    .argument('<id...>', "the requirements' ids")
    .requiredOption('--by <name>', 'who read it')
    .requiredOption('--notes <text>', 'what they looked at and found')
    .option('--failed', 'they found it not met')
    .addHelpText('after', examples('audit review R4 --by "the agent" --notes "Each step says what to do on an error."'))
    .action((ids: string[], review: Review, own: Command) =>
      attest(
        own,
        ({ recordReview }, book, candidate) => recordReview(book, ids, review, candidate),
        ({ reviewed, outcome }) => `The review of ${reviewed.join(', ')} ${outcome}.`,
      ),
    );

  command
    .command('link')
    .description('say which files implement a requirement; by default it is SKILL.md')
    .argument('<id>', "the requirement's id")
    .argument('<file...>', 'files that the skill ships')
    .addHelpText('after', examples('audit link R1 scripts/merge.py'))
    .action((typed: string, paths: string[], _: object, own: Command) =>
      attest(
        own,
        ({ linkFiles }, book, candidate) => linkFiles(book, typed, paths, candidate),
        ({ id, files }) => `${id} is implemented by ${files.join(', ')}.`,
      ),
    );
};
