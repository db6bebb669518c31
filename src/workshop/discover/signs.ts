// The places in which something to improve shows.

import fs from 'node:fs';
import path from 'node:path';
import type { CaseView, EvalReport } from '../../evals/report/model.js';
import { readData } from '../../files/parse.js';
import { isInside } from '../../files/paths.js';
import { routeFrom } from '../../files/spelling.js';
import { lessonText, readLessons, verifiedLessons } from '../../lessons/lesson.js';
import { unreached } from '../../lint/rules/links.js';
import { subjectOf } from '../../lint/subject.js';
import { artifactFault, isScripted, receiptOf } from '../../receipts/receipt.js';
import { CASES_FOLDER } from '../../skill/cases/case.js';
import { SKILL_FILE } from '../../skill/document.js';
import { readShortlist } from '../../sources/skills/saved.js';
import { auditSources, type SourceAudit } from '../../sources/units/audit.js';
import { isTest, languageOf } from '../../sources/units/kinds.js';
import { count } from '../../text/format.js';
import type { Audit } from '../audit/audit.js';
import type { Book } from '../book.js';
import type { Sign } from './kinds.js';

const MAX_REPORT_BYTES = 256 * 2 ** 20;
const RELEVANCE = { P0: 'high', P1: 'high', P2: 'medium', P3: 'low' } as const;
const EMPTY_REASON =
  /^(?:.{0,3}|none|nope|skip|bad|todo|tbd|reject(?:ed)?|not (?:needed|useful|relevant)|irrelevant)\.?$/i;

function requirementSigns({ requirements }: Audit): Sign[] {
  return requirements
    .filter(({ gaps }) => gaps.length > 0)
    .map(({ id, priority, gaps, files }) => ({
      kind: 'unmet-requirement',
      subject: id,
      evidence: gaps.map(({ why }) => `${id} ${why}.`),
      target: files[0]?.path,
      relevance: RELEVANCE[priority],
    }));
}

function caseSigns({ id, kind, critical, runs, unsupported }: CaseView, { arms }: EvalReport): Sign[] {
  const newest = arms.includes('candidate') ? 'candidate' : 'current';
  const resultsOf = (arm: string) => {
    const statuses = runs.filter((run) => run.arm === arm).map(({ status }) => status);
    const [passed = 0, failed = 0] = ['passed', 'failed'].map(
      (one) => statuses.filter((status) => status === one).length,
    );
    return { arm, passed, failed, ungraded: statuses.length - passed - failed, rate: passed / (passed + failed) };
  };
  const own = resultsOf(newest);
  const better = arms.map(resultsOf).find(({ rate }) => rate > own.rate);
  const passes = ({ arm, passed, failed }: typeof own): string =>
    `The ${arm} arm passed ${passed} of ${count(passed + failed, 'run')}.`;
  const sign = (what: Sign['kind'], ...evidence: string[]): Sign[] => [
    { kind: what, subject: kind === 'trigger' ? `${id} (trigger)` : id, evidence },
  ];
  if (critical && own.failed > 0) return sign('critical-failure', passes(own));
  if (better) return sign('eval-regression', passes(own), passes(better));
  if (unsupported) return sign('missing-result', `It cannot be run, since ${unsupported}.`);
  return own.ungraded > 0 ? sign('missing-result', `It has no result for ${count(own.ungraded, 'run')}.`) : [];
}

/** From the last eval of these bytes, or else the last of any. A scripted one says nothing of the skill. */
function evalSigns({ state, workspace }: Book, { digest }: Audit): Sign[] {
  const verdicts = state.receipts.filter(({ data }) => data.kind === 'verdict' && !isScripted(data)).map(receiptOf);
  const verdict = verdicts.findLast(({ skill }) => skill === digest) ?? verdicts.at(-1);
  if (!verdict?.artifacts[0]) return [];
  const file = verdict.artifacts[0].path;
  if (artifactFault(workspace, verdict))
    return [{ kind: 'missing-result', subject: '(all)', evidence: [`The last eval's ${file} is gone or was edited.`] }];
  // Its hash has just shown it to be the report that we wrote.
  const report = readData(path.join(workspace.folder, file), 'json', MAX_REPORT_BYTES) as unknown as EvalReport;
  return report.cases.flatMap((one) => caseSigns(one, report));
}

/** Code among the eval cases does not ship, so it is a test whatever it is called. */
const isTestCode = (route: string): boolean =>
  isTest(route) || (route.startsWith(`${CASES_FOLDER}/`) && languageOf(route) !== undefined);

function fileSigns(book: Book, skill: string): Sign[] {
  const subject = subjectOf({ file: path.join(skill, SKILL_FILE), places: [] });
  const commands = book.declared.inventories().flatMap(({ tests }) => tests.filter(({ folder }) => folder === skill));
  const testTexts = [
    ...commands.map(({ command }) => command),
    ...[...subject.others].flatMap(([route, { text }]) => (isTestCode(route) ? `${route}\n${text}` : [])),
  ].join('\n');
  const mentioned = new Set([...testTexts.split(/[^\p{L}\p{N}_-]+/u), ...testTexts.split(/[^\p{L}\p{N}]+/u)]);
  const untested = subject.scripts
    .map(({ page }) => routeFrom(skill, page.file))
    .filter(
      (route) =>
        !isTestCode(route) && !/^__\w+__$/.test(path.parse(route).name) && !mentioned.has(path.parse(route).name),
    );
  return [
    ...untested.map(
      (route): Sign => ({
        kind: 'untested-script',
        subject: route,
        target: route,
        evidence: [`No test file or command names ${route}.`],
      }),
    ),
    ...unreached(subject).map(
      (route): Sign => ({
        kind: 'unrouted-reference',
        subject: route,
        evidence: [`Nothing leads from ${SKILL_FILE} to ${route}.`],
      }),
    ),
  ];
}

function errorSigns({ context }: Book, skill: string): Sign[] {
  return verifiedLessons(readLessons(context), skill)
    .filter(({ kind }) => kind === 'error')
    .map((lesson) => ({ kind: 'verified-error', subject: lesson.id, evidence: [lessonText(lesson)] }));
}

function sourceSigns({ units }: SourceAudit): Sign[] {
  return units.flatMap(({ name, path: target, assessed, verdict, stale }): Sign | [] => {
    if (verdict) return [];
    const evidence = [
      stale ? `${name} has changed since it was decided.` : `${name} is not ${assessed ? 'decided' : 'assessed'}.`,
    ];
    return { kind: assessed ? 'undecided-source' : 'unassessed-source', subject: name, evidence, target };
  });
}

function shortlistSigns({ workspace }: Book, { units, skills }: SourceAudit): Sign[] {
  const found = readShortlist(workspace);
  if (!found) return [];
  const faults = new Map(
    found.shortlist.map(({ id, references }) => [id, references.bad.map(({ message }) => message)]),
  );
  const listed = skills.flatMap(({ id, name, path: target, list, verdict, reason = '' }): Sign[] => {
    const sign = (kind: Sign['kind'], evidence: string[]): Sign[] =>
      evidence.length > 0 ? [{ kind, subject: `${name} (${id})`, evidence, target }] : [];
    if (verdict === 'reject')
      return sign(
        'unexplained-rejection',
        EMPTY_REASON.test(reason.trim()) ? [`The reason given is "${reason}".`] : [],
      );
    const place = list === 'overflow' ? 'is nearly the best for a facet' : 'is on the shortlist';
    return [
      ...sign('bad-reference', faults.get(id) ?? []),
      ...sign(
        list === 'overflow' ? 'strong-overflow' : 'undecided-source',
        verdict ? [] : [`${name} ${place}, and is not decided.`],
      ),
    ];
  });
  const missed = units.filter(
    (unit) =>
      unit.verdict !== 'reject' &&
      (path.basename(unit.path) === SKILL_FILE || fs.existsSync(path.join(unit.path, SKILL_FILE))) &&
      !skills.some((skill) => isInside(unit.path, skill.path)),
  );
  return [
    ...listed,
    ...missed.map(
      ({ name, path: target }): Sign => ({
        kind: 'missed-source',
        subject: name,
        target,
        evidence: [`${name} is a skill among the sources, and is not on the shortlist.`],
      }),
    ),
  ];
}

export function gatherSigns(book: Book, audit: Audit): Sign[] {
  const sources = auditSources(book.context, book.workspace);
  return [
    ...requirementSigns(audit),
    ...evalSigns(book, audit),
    ...(audit.skill ? [...errorSigns(book, audit.skill), ...fileSigns(book, audit.skill)] : []),
    ...sourceSigns(sources),
    ...shortlistSigns(book, sources),
  ];
}
