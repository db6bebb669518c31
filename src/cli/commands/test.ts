import { describeStates } from '../../evals/tests/claims.js';
import { planInventory } from '../../evals/tests/reconcile.js';
import { runTests, type TestOptions, type TestReport, type TestResult } from '../../evals/tests/run.js';
import { INVENTORY_FILE, readInventory, spellClass } from '../../receipts/inventory.js';
import { EVIDENCE_CLASSES, type EvidenceClass } from '../../receipts/receipt.js';
import type { Context } from '../../store/context.js';
import { count, firstFewOf } from '../../text/format.js';
import { offerChange } from '../consent.js';
import { nearPath } from '../findings.js';
import { interruptible } from '../interrupt.js';
import { collect, examples, oneOf } from '../options.js';
import type { Define } from '../session.js';
import { progressBar, style, table } from '../terminal.js';

const OUTCOMES = {
  passed: { title: style.green('All tests passed'), exit: 'fine' },
  'selection-passed': { title: style.green('The selection passed, which says nothing of the rest'), exit: 'fine' },
  planned: { title: 'Nothing was run', exit: 'fine' },
  incomplete: { title: style.yellow('Not every test could run'), exit: 'blocked' },
  failed: { title: style.red('Failed'), exit: 'problem' },
} as const;
const SKILLS_IN_FULL = 10;

const classes = (value: string, earlier: readonly EvidenceClass[] = []): EvidenceClass[] => [
  ...earlier,
  ...value.split(',').map(spellClass).map(oneOf(EVIDENCE_CLASSES)),
];

function testRow({ id, state, reason, command, log }: TestResult): string[] {
  const detail =
    state === 'planned' ? command : [reason, state === 'failed' && log && `Output: ${log}`].filter(Boolean).join(' ');
  return [
    (state === 'passed' ? style.green : state === 'failed' ? style.red : style.yellow)(state.replaceAll('-', ' ')),
    id,
    detail,
  ];
}

function skillLines({ name, folder, facts, inferences, assumptions }: TestReport['skills'][number]): string {
  const parts = Object.entries({ Observed: facts, Inferred: inferences, Assumed: assumptions });
  return `${style.bold(name)}  ${style.dim(folder)}\n${table(parts.flatMap(([label, lines]) => lines.map((line, place) => [style.dim(place === 0 ? label : ''), line])))}`;
}

function reportText(context: Context, { outcome, tests, skills, copies, diagnostics }: TestReport): string {
  const byClass = EVIDENCE_CLASSES.flatMap((name) => {
    const own = tests.filter((test) => test.class === name && test.state !== 'not-selected');
    return own.length > 0 ? `${style.bold(name)}\n${table(own.map(testRow))}` : [];
  });
  const unlisted = skills.flatMap((skill) => skill.unlisted).length;
  const isBrief = skills.length > SKILLS_IN_FULL;
  const working = skills.filter(({ works }) => works === 'shown').length;
  return [
    `${OUTCOMES[outcome].title}: ${describeStates(tests)}${unlisted > 0 ? `; ${count(unlisted, 'test file')} not in the inventory` : ''}.`,
    ...byClass,
    ...skills.filter((skill) => !isBrief || skill.unlisted.length > 0).map(skillLines),
    ...(isBrief
      ? [
          `Behaviour evidence shows that ${working} of ${count(skills.length, 'skill')} work. --skill NAME gives the details.`,
        ]
      : []),
    ...(copies.length > 0
      ? [`Passed over as copies: ${firstFewOf(copies.map((folder) => nearPath(context, folder)))}.`]
      : []),
    ...diagnostics.map(({ message, hint }) => `${message} ${hint}`),
    ...(unlisted > 0 ? ['Add them with `skillwright test --init`.'] : []),
  ].join('\n\n');
}

export const define: Define = (command, session) => {
  command
    .description("run a repository's own skill tests, and keep receipts")
    .argument('[skills...]', 'only the tests of these skills')
    .option('--init', `write ${INVENTORY_FILE}, or add to it what it lacks`)
    .option('--skill <name>', 'only the tests of this skill; repeatable', collect)
    .option('--class <class>', `only these classes: ${EVIDENCE_CLASSES.join(', ')}`, classes)
    .option('--id <id>', 'only this test; repeatable', collect)
    .option('--inventory <file>', `in place of the nearest ${INVENTORY_FILE}`)
    .option('--workspace <dir>', 'where receipts are kept')
    .addHelpText('after', examples('test --init', 'test pdf --class integration --allow database'))
    .action(async (skills: string[], given: TestOptions & { init?: true }) => {
      const { context } = session;
      if (given.init) {
        await offerChange(session, () => planInventory(context, readInventory(context, given.inventory)), {
          consented: true,
          unchanged: 'No skill or test file here is missing from the inventory.',
          next: ['Check each command, class and effect in it. Then run `skillwright test`.'],
        });
        return;
      }
      const options = { ...given, ...session.options, skill: [...skills, ...(given.skill ?? [])] };
      const report = await interruptible((signal) => runTests(context, options, { signal, progress: progressBar() }));
      session.present(report, () => reportText(context, report), OUTCOMES[report.outcome].exit);
    });
};
