import { Option } from 'commander';
import { Refusal } from '../../release/problem.js';
import { carryOut, type PublishOptions, type PublishPlan, withPublishPlan } from '../../release/publish/publish.js';
import { isConflict, isDue } from '../../release/publish/survey.js';
import { BUMPS } from '../../release/version.js';
import { type ErrorKind, systemCode } from '../../store/errors.js';
import { consentTo, withheldLines } from '../ask.js';
import { collect, examples, oneOf } from '../options.js';
import { refusalData, refusalLines } from '../problems.js';
import { planText, resultText, statusText, stopData } from '../publish-view.js';
import { versionNumber } from '../release-options.js';
import type { Define, Session } from '../session.js';

/** A failure outranks a want of permission. A destination that cannot be written is a failure, not wrong usage. */
function outcomeOf({ stops }: PublishPlan): ErrorKind | 'fine' {
  const kinds = stops.map(({ obstacle }) => (systemCode(obstacle?.cause) ? 'problem' : obstacle?.kind));
  return (['problem', 'input', 'blocked'] as const).find((kind) => kinds.includes(kind)) ?? 'fine';
}

async function settle(session: Session, plan: PublishPlan, isStatus = false): Promise<void> {
  const { context, options } = session;
  const { release, stops, clearance } = plan;
  const head = { skill: release.pack.name, version: release.version, digest: release.pack.manifest.digest };
  const untouched = (status: string, lines: string[], outcome: ErrorKind | 'fine'): void => {
    const destinations = stops.map((stop) => stopData(stop));
    session.present({ ...head, status, destinations, unproven: clearance.gaps }, () => lines.join('\n'), outcome);
  };
  const planLines = (): string[] => planText(context, plan);
  if (isStatus)
    return untouched('status', statusText(context, plan), stops.some(isConflict) ? 'problem' : outcomeOf(plan));
  const answer = stops.some(isDue) || options.dryRun ? await consentTo(options, 'Publish?', planLines) : 'given';
  if (answer !== 'given')
    return untouched(answer, withheldLines(answer, planLines), answer === 'planned' ? outcomeOf(plan) : 'blocked');
  const published = await carryOut(plan);
  const status = published.sent.size > 0 ? 'applied' : 'unchanged';
  const destinations = stops.map((stop) => stopData(stop, published));
  session.present(
    { ...head, status, destinations, unproven: clearance.gaps, change: published.change },
    () => resultText(context, plan, published).join('\n'),
    outcomeOf(plan),
  );
}

export const define: Define = (command, session) => {
  command
    .description('send a verified skill to hosts, git, ClawHub and servers')
    .argument('[skill]', 'its name, id or path (default: the one that you are in)')
    .option(
      '--to <where>',
      'a configured name, a host, a folder, git:ADDRESS[#BRANCH], ssh://HOST/FOLDER or clawhub; repeatable',
      collect,
    )
    .option('--link', 'give hosts and folders a link to the verified snapshot, and not a copy')
    .option('--version <version>', 'the version (default: metadata.version, or the next patch)', versionNumber)
    .addOption(new Option('--bump <part>', 'raise major, minor or patch').argParser(oneOf(BUMPS)).conflicts('version'))
    .option('--slug <slug>', 'its name on ClawHub')
    .option('--changelog <text>', 'what has changed')
    .option('--unproven', 'let it leave this machine without passing tests and a verdict; this is recorded')
    .option('--with-ignored', 'ship files that git ignores, such as built ones')
    .option('--accept-mit-0', 'accept that ClawHub relicenses it as MIT-0')
    .option('--overwrite', 'replace what someone edited at a destination')
    .option('--status', 'only show which destinations are behind or have drifted')
    .option('--workspace <dir>', 'where its proof and its releases are recorded')
    .addHelpText(
      'after',
      examples(
        'publish pdf --to codex --to git:origin --allow network',
        'config set publish.destinations.server ssh://deploy@example.com/srv/skills',
        'publish pdf --bump minor --changelog "Reads scanned pages"',
      ),
    )
    .action(async (typed: string | undefined, given: PublishOptions) => {
      const options = { ...given, allow: session.options.allow };
      try {
        await withPublishPlan(session.context, typed, options, (plan) => settle(session, plan, options.status));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        session.present(refusalData([error]), () => refusalLines([error]).join('\n'), 'problem');
      }
    });
};
