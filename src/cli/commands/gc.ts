import { Option } from 'commander';
import { MAX_WINDOW_DAYS } from '../../settings/upkeep.js';
import { count } from '../../text/format.js';
import { planCollection } from '../../upkeep/gc/collect.js';
import { planRestoration } from '../../upkeep/gc/restore.js';
import type { Finding } from '../../upkeep/gc/verdict.js';
import { offerChange, settleChange } from '../consent.js';
import { diagnosticLines } from '../diagnostics.js';
import { collect, examples, wholeNumber } from '../options.js';
import type { Define } from '../session.js';
import { moreLine, progressBar, style, table } from '../terminal.js';

interface Options {
  days?: number;
  from?: string[];
  propose?: true;
  all?: true;
  restore?: true;
}

const SHOWN = 15;

function group(heading: string, findings: readonly Finding[], all = false): string[] {
  if (findings.length === 0) return [];
  const shown = all ? findings : findings.slice(0, SHOWN);
  const rest = moreLine(findings.length - shown.length, '--all');
  return ['', heading, table(shown.map(({ skill, reason }) => [style.bold(skill.name), reason])), ...rest];
}

function findingLines(findings: readonly Finding[], isNamed: boolean, all = false): string[] {
  const having = (wanted: Finding['verdict']): Finding[] => findings.filter(({ verdict }) => verdict === wanted);
  const kept = findings.filter(({ verdict }) => verdict !== 'retire' && verdict !== 'unused');
  const notable = kept.filter(({ generatedAt }) => all || isNamed || generatedAt);
  const unjudged = having('uncovered').filter((finding) => !notable.includes(finding));
  return [
    ...group('Unused:', having('retire'), true),
    ...group('Kept:', notable, all),
    ...group(
      isNamed ? 'Not ours to move:' : 'Unused, but yours; retire one with `skillwright gc NAME`:',
      having('unused'),
      all,
    ),
    ...(unjudged[0] ? ['', `Not judged: ${count(unjudged.length, 'skill')} of your own. ${unjudged[0].reason}`] : []),
  ].slice(1);
}

export const define: Define = (command, session) => {
  command
    .description('archive generated skills that have gone unused')
    .argument('[skill...]', 'judge only these, even if you wrote or installed them')
    .option(
      '--days <n>',
      'how long a skill must have gone unused; by default the setting gc.unusedDays',
      wholeNumber(1, MAX_WINDOW_DAYS),
    )
    .option('--from <path>', 'also count this transcript, or folder of them; repeatable', collect)
    .option('--propose', 'only queue the retirements for `skillwright proposal`')
    .option('--all', 'give the reason for every skill')
    .addOption(
      new Option('--restore', 'bring the named skills back from the archive').conflicts([
        'days',
        'from',
        'propose',
        'all',
      ]),
    )
    .addHelpText('after', examples('gc --dry-run', 'gc old-deploy-notes --yes', 'gc --restore old-deploy-notes'))
    .action(async (names: string[], options: Options) => {
      const { context } = session;
      const { dryRun } = session.options;
      if (options.restore) {
        await offerChange(session, await planRestoration(context, names, dryRun));
        return;
      }
      const collection = await planCollection(context, { ...options, names, dryRun, progress: progressBar() });
      const { days, findings, diagnostics, change: plan, record } = collection;
      const skills = findings.map(({ skill: { id, name, path }, ...finding }) => ({ id, name, path, ...finding }));
      const proposals = collection.proposals.map(({ id }) => id);
      const data = { days, skills, proposals, diagnostics };
      const notes = [...findingLines(findings, names.length > 0, options.all), ...diagnosticLines(diagnostics)];
      if (options.propose && !dryRun) {
        const headline = `Queued ${count(proposals.length, 'retirement')}. Decide with \`skillwright proposal list\`.`;
        return session.present(data, () => [headline, '', ...notes].join('\n'));
      }
      const unchanged = `Nothing to retire after ${count(days, 'day')} without use.`;
      const { change, lines, outcome } = await settleChange(session, plan, { notes, unchanged, record });
      const isQueued = change.status !== 'applied' && proposals.length > 0;
      const queued = isQueued
        ? ['The proposal waits in `skillwright proposal list`, where you can also reject it.']
        : [];
      session.present({ ...data, change }, () => [...lines(), ...queued].join('\n'), outcome);
    });
};
