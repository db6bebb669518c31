// The doctor's reports, for people.

import { shortPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { count, formatNumber, listOf } from '../text/format.js';
import { groupBy } from '../text/tally.js';
import type { Ailment, AilmentKind } from '../upkeep/doctor/ailment.js';
import type { Examination } from '../upkeep/doctor/examine.js';
import type { Explanation } from '../upkeep/doctor/explain.js';
import { type HostReport, type Sight, SQUEEZED, VERDICTS } from '../upkeep/doctor/visibility.js';
import { diagnosticLines } from './diagnostics.js';
import { findingLines } from './findings.js';
import { moreLine, style, table } from './terminal.js';

const SHOWN = 3;
/** Characters per request. */
const WORTH_SLIMMING = 20_000;

const VERDICT_WORDS: Record<Explanation['hosts'][number]['verdict'], string> = {
  dropped: 'dropped',
  shadowed: 'shadowed',
  omitted: 'left out of the list',
  misread: 'misread',
  'name-only': 'listed by name only',
  shortened: 'shortened',
  withheld: 'kept from the model',
  off: 'off',
  served: 'served on demand',
  whole: 'listed in full',
  absent: 'not in its folders',
};

const KIND_WORDS: Record<AilmentKind, string> = {
  unreadable: 'Skills that cannot be read',
  unsafe: 'Skills withheld for safety',
  'lint-error': 'Files with errors',
  'dead-link': 'Dead links',
  'broken-reference': 'Pages that point to missing files',
  'missing-program': 'Skills that lack a program',
  'missing-skill': 'Skills that lack another skill',
  duplicate: 'Duplicates',
  'near-duplicate': 'Near duplicates',
  'same-name': 'Shared names',
  rivals: "Pairs that take each other's prompts",
  'stale-plugin': 'Stale plugin versions',
};

const withReason = (words: string, reason?: string): string => (reason ? `${words} (${reason})` : words);

function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  return [...groupBy(items, keyOf).values()];
}

function nextStep({ host, connection }: HostReport, group: [Sight, ...Sight[]], fixable: ReadonlySet<string>): string {
  const [{ verdict, isProblem, isOffered, id, name }] = group;
  if (isOffered) return 'Skillwright offers them';
  if (SQUEEZED.includes(verdict) && connection !== 'working')
    return connection ? 'see: skillwright status' : `fix: skillwright connect ${host}`;
  if (!isProblem) return '';
  if (verdict !== 'shadowed' && group.some(({ path }) => fixable.has(path))) return 'fix: skillwright doctor --fix';
  return `see: skillwright doctor ${verdict === 'shadowed' || /[^\w:-]/.test(name) ? id : name}`;
}

function costRow({ host, counts }: HostReport, { characters, tokens }: NonNullable<HostReport['cost']>): string[] {
  const slim = characters > WORTH_SLIMMING && counts.served === 0 ? `  less: skillwright connect ${host} --slim` : '';
  return [
    '',
    style.dim(`${formatNumber(characters)} characters, about ${formatNumber(tokens)} tokens, per request${slim}`),
  ];
}

function hostRows(report: HostReport, fixable: ReadonlySet<string>, all: boolean): string[][] {
  const { title, skills, cost } = report;
  const ordered = VERDICTS.flatMap((verdict) => skills.filter((sight) => sight.verdict === verdict));
  const rows = groupsOf(ordered, ({ verdict, reason, isOffered }) => verdict + reason + isOffered).flatMap((group) => {
    const [{ verdict, reason, isProblem }] = group;
    const words = withReason(VERDICT_WORDS[verdict], reason);
    const step = nextStep(report, group, fixable);
    const row = [
      formatNumber(group.length).padStart(5),
      (isProblem ? style.yellow(words) : words) + (step && `  ${style.dim(step)}`),
    ];
    return [row, ...(all && verdict !== 'whole' ? group.map(({ name }) => ['', `  ${name}`]) : [])];
  });
  if (rows.length === 0) rows.push(['0'.padStart(5), 'in its folders']);
  if (cost) rows.push(costRow(report, cost));
  return rows.map((row, place) => [place === 0 ? style.bold(title) : '', ...row]);
}

function problemLines(context: Context, problems: readonly Ailment[], all: boolean): string[] {
  return groupsOf(problems, ({ kind }) => kind).flatMap((group) => {
    const shown = all ? group : group.slice(0, SHOWN);
    const lines = shown.flatMap(({ kind, message, paths }) => [
      `  ${paths.reduce((text, file) => text.replace(file, () => shortPath(context, file)), message)}`,
      ...(/duplicate|same-name/.test(kind)
        ? (all ? paths : paths.slice(0, SHOWN)).map((file) => style.dim(`    ${shortPath(context, file)}`))
        : []),
    ]);
    const rest = moreLine(group.length - shown.length, '--all');
    const remedies = [...new Set(shown.map(({ remedy }) => style.dim(`  ${remedy}`)))];
    return [
      '',
      style.bold(`${KIND_WORDS[group[0].kind]}: ${formatNumber(group.length)}`),
      ...lines,
      ...rest,
      ...remedies,
    ];
  });
}

export function examinationLines(context: Context, examination: Examination, all: boolean): string[] {
  const { skills, invisible, hosts, pause, problems, skipped, diagnostics } = examination;
  if (skills === 0 && problems.length === 0)
    return [
      'No skills found. Put one in ~/.agents/skills/NAME/SKILL.md, or name a folder with --root.',
      ...diagnosticLines(diagnostics),
    ];
  const state =
    invisible > 0
      ? `${formatNumber(invisible)} ${invisible === 1 ? 'is' : 'are'} invisible or undescribed somewhere.`
      : 'No host loses any of them.';
  const fixable = new Set(examination.fixable);
  return [
    `${count(skills, 'skill')} on ${count(hosts.length, 'host')}. ${state}`,
    ...(context.roots.length > 0 ? ['They are taken as though installed for each host.'] : []),
    ...(pause ? [style.yellow(pause)] : []),
    '',
    table(hosts.flatMap((host) => hostRows(host, fixable, all))),
    ...problemLines(context, problems, all),
    ...skipped.flatMap((line) => ['', line]),
    ...diagnosticLines(diagnostics),
  ];
}

export function explanationLines(
  context: Context,
  { skill, hosts, refusal, pause, findings, problems, routing }: Explanation,
): string[] {
  const best = listOf(routing?.matches.map(({ name, score }) => `${name} (${score})`) ?? []);
  const offering = routing
    ? [
        `${routing.offered ? style.green('Offered') : style.yellow('Not offered')} for this task. ${routing.reason}`,
        routing.remedy,
        best && style.dim(`Best matches: ${best}.`),
      ]
    : [
        refusal
          ? `Skillwright does not offer it: it ${refusal.reason}. ${refusal.hint}`
          : 'Add a task in quotes to see whether Skillwright would offer it.',
      ];
  return [
    `${style.bold(skill.name)}  ${style.dim(shortPath(context, skill.path))}`,
    '',
    table(hosts.map(({ title, verdict, reason }) => [title, withReason(VERDICT_WORDS[verdict], reason)])),
    '',
    ...[pause && style.yellow(pause), ...offering].flatMap((line) => line || []),
    ...findingLines(
      context,
      findings.filter(({ severity }) => severity !== 'info'),
    ),
    ...problemLines(context, problems, true),
  ];
}
