import { shortPath } from '../../files/paths.js';
import { type InstalledSkill, type InstallOptions, planInstall } from '../../release/install/install.js';
import type { Context } from '../../store/context.js';
import { settleChange } from '../consent.js';
import { collect, commaList, examples } from '../options.js';
import { ownFileLines } from '../own-files.js';
import { planLines } from '../plan.js';
import { refusalData, refusalLines } from '../problems.js';
import type { Define } from '../session.js';
import { moreLine, progressBar, style } from '../terminal.js';

const BASES = {
  manifest: 'It matches its manifest.',
  'skills-lock': 'It matches skills-lock.json.',
  signature: 'It matches the digests in its signature, which itself was not checked.',
  install: 'It is as it was installed.',
  none: 'It has no manifest, so it was only screened and linted.',
};

function notesOn({ name, source, commit, verification, placements, findings }: InstalledSkill): string[] {
  const said = findings.filter(({ severity }) => severity !== 'info');
  return [
    `${name} comes from ${source}${commit ? ` at ${commit.slice(0, 12)}` : ''}. ${BASES[verification.basis.kind]}`,
    ...said.slice(0, 5).map(({ severity, message }) => `  ${style.yellow(severity)} ${message}`),
    ...moreLine(said.length - 5, '--json'),
    ...placements.flatMap((placement) => [...placement.warnings.map(style.yellow), ...ownFileLines(placement)]),
  ];
}

/** What the plan does not show: all of it where --yes skips the plan, and else what lies behind a link. */
function differences(context: Context, skills: readonly InstalledSkill[], isPlanShown: boolean): string[] {
  const effects = skills
    .flatMap(({ placements }) => placements)
    .filter(({ isLink }) => isLink || !isPlanShown)
    .flatMap(({ folder, difference }) =>
      difference ? { action: 'replace' as const, path: folder, diff: () => difference } : [],
    );
  return effects.length > 0 ? ['', 'The difference:', ...planLines(context, effects, { whole: true })] : [];
}

export const define: Define = (command, session) => {
  command
    .description('verify, lint and install a skill, or update it')
    .argument('<source>', 'a .skill file or its address, a folder, or a git address with an optional #ref')
    .option('--to <where>', 'a host or a folder of skills; repeatable (default: where your hosts all see it)', collect)
    .option('--project', 'for this project only')
    .option('--skill <name>', 'which skill, where the source holds several; repeatable', commaList)
    .option('--all', 'every skill that the source holds')
    .option('--manifest <file>', 'the manifest to verify against (default: the one beside it)')
    .option('--despite-lint', 'install despite lint errors, except those about safety')
    .option('--with-ignored', 'from a folder, install files that git ignores, such as built ones')
    .addHelpText(
      'after',
      examples('install pdf.skill', 'install https://example.com/team/skills.git --skill pdf --allow network'),
    )
    .action(async (typed: string, options: InstallOptions) => {
      const { context } = session;
      const { allow, dryRun, yes } = session.options;
      const { refused, plan } = await planInstall(context, typed, { ...options, allow, progress: progressBar() });
      let skills: InstalledSkill[] = [];
      const settled = await settleChange(session, () => {
        const planned = plan();
        skills = planned.skills;
        const isUpdate = skills.some(({ placements }) => placements.some(({ difference }) => difference));
        const notes = [...skills.flatMap(notesOn), ...differences(context, skills, dryRun || !yes)];
        const places = skills.flatMap(({ placements }) => placements.map(({ folder }) => shortPath(context, folder)));
        return {
          change: planned.change,
          notes,
          whole: isUpdate && 'theirs',
          unchanged: `Up to date: ${places.join(', ')}.`,
        };
      });
      session.present(
        { skills, change: settled.change, ...refusalData(refused) },
        () => [...(skills.length > 0 ? settled.lines() : []), ...refusalLines(refused)].join('\n'),
        refused.length > 0 && settled.outcome === 'fine' ? 'problem' : settled.outcome,
      );
    });
};
