import { Option } from 'commander';
import { parseHost } from '../../hosts/table.js';
import { projectRoot } from '../../library/project.js';
import { CONFIG_FILE } from '../../lint/config.js';
import { type LintReport, lintSelection } from '../../lint/lint.js';
import { MANIFEST_FILE } from '../../lint/manifest/file.js';
import { reportOn } from '../../lint/offers.js';
import { type LintOptions, type Selection, selectSkills } from '../../lint/targets.js';
import { SkillwrightError } from '../../store/errors.js';
import { fixNotes, reportLines } from '../findings.js';
import { examples, oneOf } from '../options.js';
import type { Define, Session } from '../session.js';
import { progressBar, style, table } from '../terminal.js';

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

interface Options extends LintOptions {
  format?: (typeof FORMATS)[number];
  strict?: true;
  all?: true;
  fix?: true;
  rules?: true;
  initManifest?: true;
}

/** `extra` joins the JSON, and `lead` stands above the text. */
async function presentReport(
  session: Session,
  report: LintReport,
  options: Options,
  extra = {},
  lead: string[] = [],
): Promise<void> {
  const { context } = session;
  const { format = 'text', strict } = options;
  const outcome = report.counts.error > 0 || (strict && report.counts.warning > 0) ? 'problem' : 'fine';
  // Scripts rely on `skills` as a count here, so it stays beside the usual name.
  const data = { skillCount: report.skills, ...report, ...extra };
  if (format === 'text')
    return session.present(data, () => [...lead, ...reportLines(context, report, options)].join('\n'), outcome);
  if (format === 'json') return session.present(data, () => JSON.stringify(data), outcome);
  const { asAnnotations, asSarif } = await import('../../lint/ci-formats.js');
  const top = projectRoot(context);
  if (format === 'github') return session.present(data, () => asAnnotations(report.findings, top).join('\n'), outcome);
  const log = asSarif(report.findings, top);
  session.present(log, () => JSON.stringify(log, null, 2), outcome);
}

async function fixAndReport(session: Session, selection: Selection, options: Options): Promise<void> {
  const { context } = session;
  const [{ planFixes }, { settleChange }] = await Promise.all([import('../../lint/fix.js'), import('../consent.js')]);
  const before = await lintSelection(context, selection, progressBar());
  const { change: plan, renamed, ...told } = planFixes(context, before.mendable, selection.folders);
  const offer = { consented: true, notes: fixNotes(context, told), unchanged: 'There is nothing that --fix can mend.' };
  const { change, lines } = await settleChange(session, plan, offer);
  const folders = selection.folders.map((folder) => renamed.get(folder) ?? folder);
  const after = change.status === 'applied' ? await selectSkills(context, folders, options) : selection;
  const report = await reportOn(context, after, { declined: told.leftAlone });
  await presentReport(session, report, options, { ...told, change }, [...lines(), '']);
}

async function initManifest(session: Session, selection: Selection): Promise<void> {
  const [{ planManifest }, { offerChange }] = await Promise.all([
    import('../../lint/manifest/scaffold.js'),
    import('../consent.js'),
  ]);
  await offerChange(session, planManifest(session.context, selection), {
    unchanged: 'The manifest lists every skill.',
    next: ['Fill in the fields that say "unclassified", then run `skillwright lint`.'],
  });
}

async function listRules(session: Session): Promise<void> {
  const { RULE_CATALOGUE: rules } = await import('../../lint/rules/table.js');
  session.present({ rules }, () =>
    table(rules.map(({ id, severity, summary }) => [style.bold(id), severity, summary])),
  );
}

async function lint(session: Session, paths: string[], options: Options): Promise<void> {
  if (options.rules) return listRules(session);
  const selection = await selectSkills(session.context, paths, options);
  const isFallback = selection.folders.length === 0;
  if (isFallback && (options.fix || options.initManifest)) {
    const hint = 'Name a folder, or repair your installed skills with `skillwright doctor --fix`.';
    throw new SkillwrightError({ code: 'no_skills', message: 'There is no skill in this folder.', hint });
  }
  if (options.initManifest) return initManifest(session, selection);
  if (options.fix) return fixAndReport(session, selection, options);
  const report = await reportOn(session.context, selection, { progress: progressBar() });
  await presentReport(
    session,
    report,
    options,
    {},
    isFallback ? ['No folder was named, so these are your installed skills.'] : [],
  );
}

export const define: Define = (command, session) => {
  command
    .description('check skills against the specification, the hosts and good practice')
    .argument('[path...]', 'a skill or a folder of skills; by default the working folder')
    .option('--fix', 'mend what can be mended safely; `skillwright undo` takes it back')
    .option('--strict', 'fail on warnings too')
    .option('--host <host>', 'leave out what does not matter to this host', parseHost)
    .option('--format <format>', FORMATS.join(', '), oneOf(FORMATS))
    .option('--all', 'print every finding, however many')
    .option('--config <file>', `use this file in place of the nearest ${CONFIG_FILE}`)
    .option('--no-config', 'use no project file')
    .option('--rules', 'list the rules')
    .addOption(new Option('--init-manifest', `make ${MANIFEST_FILE}, or add the skills that it lacks`).conflicts('fix'))
    .addHelpText('after', examples('lint skills/ --fix', 'lint --strict --format github'))
    .action((paths: string[], options: Options) => lint(session, paths, options));
};
