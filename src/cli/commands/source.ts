import { findWorkspace, workspaceIfAny } from '../../library/workspaces.js';
import type { AddOptions } from '../../sources/add.js';
import { SHORTLIST_DEFAULTS } from '../../sources/skills/defaults.js';
import type { DecideOptions } from '../../sources/units/decide.js';
import { VERDICTS, type Verdict } from '../../sources/units/history.js';
import { workspaceToFill } from '../../sources/workspace.js';
import { count, formatNumber, shorten } from '../../text/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import { diagnosticLines } from '../diagnostics.js';
import { collect, examples, oneOf, wholeNumber } from '../options.js';
import type { Define } from '../session.js';
import { withSkillCount } from '../skill-fields.js';
import { byteSize, type InWorkspace, seconds, subcommand, unlessDry } from '../source-parts.js';
import { describeAssessments, describeAudit, describeShortlist, describeSources } from '../source-text.js';

const amount = wholeNumber(1, 10_000_000);
const ADD_NEXT = 'Add one with `skillwright source add PATH`.';
const DECIDE_NEXT = 'Decide on each with `skillwright source decide NAME --as adopt|adapt|reject|defer --reason TEXT`.';

export const define: Define = (command, session) => {
  const workspaceOf = (named?: string): Workspace => findWorkspace(session.context, named);
  command
    .description('keep track of what a skill is built from')
    .addHelpText('after', examples('source add papers/', 'source skills ~/skills --query "fill in PDF forms"'));

  subcommand(command, 'add', 'record files, folders and URLs as they are now')
    .argument('<location...>', 'a file, a folder or a URL; add it again to accept its changes')
    .option('--max-files <n>', 'refuse a folder with more files', amount)
    .option('--max-bytes <size>', 'refuse a larger folder, file or page, such as 500MB', byteSize)
    .option('--seconds <n>', 'give up on a URL after this long', seconds)
    .option('--no-fetch', 'note a URL as a locator only')
    .addHelpText(
      'after',
      examples('source add papers/ notes.md', 'source add https://example.com/guide --allow network'),
    )
    .action(async (locations: string[], { workspace, ...options }: InWorkspace<Omit<AddOptions, 'allow'>>) => {
      const { addSources } = await import('../../sources/add.js');
      const added = await addSources(session.context, workspaceToFill(session.context, workspace), locations, {
        ...options,
        ...session.options,
      });
      const blocked = added.refused.find(({ kind }) => kind === 'blocked');
      const done = (): string =>
        [describeSources(session.context, added.sources), ...diagnosticLines(added.refused)].join('\n');
      const next = added.sources.some(({ kind }) => kind !== 'locator')
        ? 'Make them searchable with `skillwright corpus build`.'
        : 'A URL becomes evidence once it is added with --allow network.';
      session.present(
        { ...added, error: blocked },
        () => (blocked || added.sources.length === 0 ? done() : unlessDry(session, done(), next)),
        (blocked ?? added.refused[0])?.kind,
      );
    });

  subcommand(command, 'list', 'list the sources, and what has changed in them')
    .addHelpText('after', examples('source list'))
    .action(async ({ workspace }: InWorkspace) => {
      const { checkSources } = await import('../../sources/inventory.js');
      const sources = checkSources(session.context, workspaceOf(workspace));
      const hasDrift = sources.some(({ drift }) => drift);
      const next = hasDrift
        ? 'Accept the changes with `skillwright source add PATH`.'
        : sources.length > 0
          ? 'None has changed.'
          : ADD_NEXT;
      session.present(
        { sources },
        () => `${describeSources(session.context, sources)}\n\n${next}`,
        hasDrift ? 'problem' : 'fine',
      );
    });

  subcommand(command, 'remove', 'take a source off the list; its files stay')
    .argument('<source>', 'its id, path or URL')
    .addHelpText('after', examples('source remove drafts/'))
    .action(async (typed: string, { workspace }: InWorkspace) => {
      const { removeSource } = await import('../../sources/add.js');
      const removed = await removeSource(session.context, workspaceOf(workspace), typed, session.options);
      session.present({ removed }, () =>
        unlessDry(session, `Off the list: ${removed.location}`, 'Drop its text with `skillwright corpus build`.'),
      );
    });

  subcommand(command, 'skills', 'shortlist existing skills that are worth borrowing from')
    .argument('[root...]', 'folders of skills; --root also names them')
    .option('--query <text>', "one thing that you need, beside the workspace's requirements; repeatable", collect)
    .option('--limit <n>', 'how many to shortlist', wholeNumber(1, 1000), SHORTLIST_DEFAULTS.limit)
    .option('--per-family <n>', 'how many of one name family', amount, SHORTLIST_DEFAULTS.perFamily)
    .option('--max-skills <n>', 'read no more skills than this', amount, SHORTLIST_DEFAULTS.maxSkills)
    .option('--max-bytes <size>', 'read no more than this; by default 512MB', byteSize)
    .option('--seconds <n>', 'scan no longer than this', seconds, SHORTLIST_DEFAULTS.seconds)
    .addHelpText('after', examples('source skills ~/skills --query "read PDF tables" --query "review a contract"'))
    .action(
      async (roots: string[], { workspace: named, query = [], ...options }: InWorkspace<{ query?: string[] }>) => {
        const { shortlistSkills } = await import('../../sources/skills/shortlist.js');
        const { context } = session;
        const { facetsOf } = await import('../../workshop/requirements/facets.js');
        const present = workspaceIfAny(context, named);
        const facets = facetsOf(context, present, query);
        const workspace = session.options.dryRun ? undefined : present;
        const found = await shortlistSkills(context, [...roots, ...context.roots], facets, { ...options, workspace });
        const isSound =
          found.catalogue.complete && found.shortlist.every(({ references }) => references.bad.length === 0);
        const next = workspace ? DECIDE_NEXT : 'This was not kept. To decide on these, run it in a workspace.';
        const text = (): string =>
          [describeShortlist(context, found), ...diagnosticLines(found.diagnostics), '', next].join('\n');
        session.present({ ...found, catalogue: withSkillCount(found.catalogue) }, text, isSound ? 'fine' : 'problem');
      },
    );

  subcommand(command, 'assess', "report each unit's identity, licence, tests and code")
    .argument('[unit...]', 'names, paths, ids or patterns with *; by default, all')
    .addHelpText('after', examples('source assess', 'source assess "*.pdf"'))
    .action(async (selectors: string[], { workspace }: InWorkspace) => {
      const { assessUnits } = await import('../../sources/units/assess.js');
      const { units, diagnostics } = await assessUnits(
        session.context,
        workspaceOf(workspace),
        selectors,
        session.options,
      );
      const done = (): string => [describeAssessments(units), ...diagnosticLines(diagnostics)].join('\n');
      session.present({ units, diagnostics }, () =>
        units.length > 0 ? unlessDry(session, done(), DECIDE_NEXT) : `There are no sources. ${ADD_NEXT}`,
      );
    });

  subcommand(command, 'decide', 'record what becomes of units and shortlisted skills')
    .argument('<unit...>', 'names, paths or ids; a pattern with * or a folder takes those still undecided')
    .requiredOption('--as <verdict>', VERDICTS.join(', '), oneOf(VERDICTS))
    .requiredOption('--reason <text>', 'why')
    .option('--implementation <file>', 'where it now lies in the skill')
    .option('--test <name>', 'the test that shows it to work, or the id of its receipt')
    .option('--poc <file>', 'for code: the proof of concept')
    .option('--compatibility <file>', 'for code: what shows that its licence and platform suit')
    .addHelpText(
      'after',
      examples(
        'source decide "*.pdf" --as reject --reason "out of date"',
        'source decide guide.md --as adapt --reason "its steps" --implementation SKILL.md --test steps',
      ),
    )
    .action(
      async (
        selectors: string[],
        { workspace, as: verdict, ...options }: InWorkspace<DecideOptions & { as: Verdict }>,
      ) => {
        const { decide } = await import('../../sources/units/decide.js');
        const { decided, kept } = await decide(session.context, workspaceOf(workspace), selectors, {
          ...options,
          verdict,
          dryRun: session.options.dryRun,
        });
        const names = decided.length > 0 ? `: ${shorten(decided.map(({ name }) => name).join(', '), 300)}` : '.';
        const others = kept > 0 ? `\n${count(kept, 'earlier decision')} kept; name one singly to change it.` : '';
        session.present({ decided, kept }, () =>
          unlessDry(
            session,
            `${formatNumber(decided.length)} to ${verdict}${names}${others}`,
            'See what is left with `skillwright source audit`.',
          ),
        );
      },
    );

  subcommand(command, 'audit', 'say how much is assessed, decided and verifiably adopted')
    .addHelpText('after', examples('source audit'))
    .action(async ({ workspace }: InWorkspace) => {
      const { auditSources } = await import('../../sources/units/audit.js');
      const audit = auditSources(session.context, workspaceOf(workspace));
      session.present(audit, () => describeAudit(audit), audit.complete ? 'fine' : 'problem');
    });
};
