import type { Evidence } from '../../release/evidence.js';
import { isUnwritten } from '../../release/pack/gather.js';
import { type Packed, type PackOptions, type PackResult, pack } from '../../release/pack/pack.js';
import type { Context } from '../../store/context.js';
import { count, formatBytes, listOf, shorten } from '../../text/format.js';
import { nearPath } from '../findings.js';
import { examples } from '../options.js';
import { refusalData, refusalLines } from '../problems.js';
import { versionNumber } from '../release-options.js';
import type { Define } from '../session.js';
import { progressBar, style, table } from '../terminal.js';

function describeEvidence({ audit, verdict, unproven }: Evidence): string {
  const parts = [
    audit && `audit, ${audit.verified} of ${audit.applicable} verified`,
    verdict && `verdict "${verdict.verdict}" on ${verdict.evidence} evidence`,
    unproven && 'promoted with --unproven',
  ];
  return parts.filter(Boolean).join('; ') || 'none for these bytes';
}

function details(context: Context, { name, evidence, leftOut, findings, gitattributes, ...one }: Packed): string[][] {
  const left = leftOut.map(({ path, reason }) => `${path} (${reason})`);
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  return [
    ['Archive', nearPath(context, one.archive)],
    ['Manifest', nearPath(context, one.manifest)],
    ['Report', nearPath(context, one.report)],
    ['Digest', one.digest],
    ['Evidence', describeEvidence(evidence)],
    ...(left.length > 0 ? [['Left out', shorten(listOf(left), 1000)]] : []),
    ...(warnings > 0 ? [['Lint', `${count(warnings, 'warning')}, which \`skillwright lint\` shows`]] : []),
  ];
}

function lines(context: Context, { packages, refused, ...result }: PackResult, dryRun: boolean): string[] {
  const [first] = packages;
  if (!first) return refusalLines(refused);
  const sizeOf = ({ files, bytes }: Packed): string => `${count(files, 'file')}, ${formatBytes(bytes)}`;
  const isOne = packages.length === 1;
  const overview = (one: Packed): string[] => [
    one.name,
    `${nearPath(context, one.archive)} (${sizeOf(one)}${one.leftOut.length > 0 ? `; ${one.leftOut.length} left out` : ''})`,
  ];
  const more = { Plugin: result.plugin, Marketplace: result.marketplace, Index: result.index };
  const rows = [
    ...(isOne ? details(context, first) : packages.map(overview)),
    ...Object.entries(more).flatMap(([title, file]) => (file ? [[title, nearPath(context, file)]] : [])),
  ];
  const offer = packages.find(({ gitattributes }) => gitattributes)?.gitattributes;
  const unwritten = packages.filter(isUnwritten).map(({ name }) => name);
  const where = offer && (isOne ? nearPath(context, offer.file) : 'a .gitattributes in or above each skill');
  return [
    `${dryRun ? 'Would pack' : 'Packed and verified'} ${isOne ? `${first.name}: ${sizeOf(first)}` : count(packages.length, 'skill')}.`,
    '',
    table(rows),
    ...(result.keptPlugin
      ? ['', `${nearPath(context, result.keptPlugin)} stays as it was until no skill is refused.`]
      : []),
    ...(unwritten.length > 0
      ? [
          '',
          style.yellow(`Not written yet: ${shorten(listOf(unwritten), 300)}. Replace each TODO before you share it.`),
        ]
      : []),
    ...(offer ? ['', `To keep git from changing line ends, put the line \`${offer.line}\` in ${where}.`] : []),
    ...(refused.length > 0 ? ['', ...refusalLines(refused)] : []),
  ];
}

export const define: Define = (command, session) => {
  command
    .description('write a reproducible .skill archive with its manifest')
    .argument('[path]', 'a skill or a folder of skills', '.')
    .option('--out <folder>', 'where the files go; by default dist, here or beside the skill that you are in')
    .option('--require-verified', 'refuse unless an audit and the gate have passed these very bytes')
    .option('--with-ignored', 'ship files that git ignores, such as built ones')
    .option('--well-known', 'also write an index to serve under /.well-known/agent-skills/')
    .option('--plugin', 'also write a Claude Code plugin with its marketplace file')
    .option('--name <name>', "the plugin's name (default: the skill's or the folder's)")
    .option('--owner <name>', "the plugin's author (default: metadata.author)")
    .option(
      '--version <version>',
      "the plugin's version (default: metadata.version, or else the one it has)",
      versionNumber,
    )
    .option('--workspace <dir>', 'where the audit and the verdict are kept')
    .option('--force', 'replace earlier output')
    .addHelpText('after', examples('pack ./pdf --out dist', 'pack ./skills --out site --plugin --well-known'))
    .action(async (typed: string, options: PackOptions) => {
      const { context } = session;
      const { dryRun } = session.options;
      const result = await pack(context, typed, { ...options, dryRun, progress: progressBar() });
      const { refused, ...rest } = result;
      session.present(
        { ...(result.packages.length === 1 && result.packages[0]), ...rest, ...refusalData(refused), dryRun },
        () => lines(context, result, dryRun).join('\n'),
        refused.length > 0 ? 'problem' : 'fine',
      );
    });
};
