import fs from 'node:fs';
import path from 'node:path';
import { digestData } from '../../files/digest.js';
import type { Tree } from '../../files/tree.js';
import { digestSkill } from '../../skill/digest.js';
import { SKILL_FILE } from '../../skill/document.js';
import { shareOf } from '../../sources/share.js';
import { SkillwrightError } from '../../store/errors.js';
import { listOf, shorten } from '../../text/format.js';
import type { Book } from '../book.js';
import { CHARTER_PARTS, type CharterPart } from '../requirements/charter.js';
import { keyOf, type Requirement } from '../requirements/requirement.js';
import { type Link, Receipts, USUAL_CLASSES } from './receipts.js';
import { type AuditSummary, isComplete } from './recorded.js';

export type Status = 'verified' | 'partial' | 'stale' | 'missing' | 'waived';

export interface Gap {
  kind: NonNullable<Link['fault']> | 'no-acceptance' | 'no-receipt' | 'uncovered' | 'file-gone';
  /** It completes a sentence that begins with the requirement's id. */
  why: string;
  link?: Link;
}

export interface Audited
  extends Pick<Requirement, 'id' | 'text' | 'source' | 'priority' | 'accept' | 'evidence' | 'waiver'> {
  status: Status;
  /** A file that is gone has no hash. */
  files: { path: string; sha256?: string }[];
  receipts: Link[];
  charter: Record<CharterPart, 'planned' | 'verified'>;
  gaps: Gap[];
}

export interface Audit extends AuditSummary, Record<'missing' | 'partial' | 'stale', string[]> {
  complete: boolean;
  percent: number;
  /** The folder that was audited. */
  skill?: string;
  /** Why it has no digest. */
  obstacle?: string;
  /** Ids that fresh receipts name and the registry lacks, which are likely misspelt. */
  unknown: string[];
  requirements: Audited[];
}

const FAULTS: Partial<Record<Gap['kind'], string>> = {
  'not-passed': 'did not pass',
  stale: 'ran before it, the skill or the requirement last changed',
  'output-missing': 'has lost its output, or that is a link or lies outside the workspace',
  'output-changed': 'has an output that no longer matches its hash',
};
/** A receipt with one of these counts neither for nor against. */
const FAULTS_IGNORED: readonly Link['fault'][] = ['wrong-class', 'removed'];

/** The files that ship, or undefined while there is no skill. */
export function treeOf(folder: string | undefined): Tree | undefined {
  return folder && fs.existsSync(path.join(folder, SKILL_FILE)) ? digestSkill(folder) : undefined;
}

/** A skill with no identity, such as one that holds a link, verifies nothing. That must not stop work on the rest. */
function identify(folder: string | undefined): { tree?: Tree; obstacle?: string } {
  try {
    return { tree: treeOf(folder) };
  } catch (error) {
    if (error instanceof SkillwrightError) return { obstacle: `${error.message} ${error.hint}` };
    throw error;
  }
}

export function charterOf(links: readonly Link[]): Audited['charter'] {
  const stateOf = (part: CharterPart) => {
    const own = links.filter(({ parts, fault }) => parts.includes(part) && !FAULTS_IGNORED.includes(fault));
    return own.length > 0 && own.every(({ fault }) => !fault) ? 'verified' : 'planned';
  };
  return Object.fromEntries(CHARTER_PARTS.map((part) => [part, stateOf(part)])) as Audited['charter'];
}

function receiptGaps({ id, accept, evidence }: Requirement, links: readonly Link[]): Gap[] {
  const faulty = links.flatMap((link): Gap | [] => {
    const what = link.fault && FAULTS[link.fault];
    return link.fault && what
      ? { kind: link.fault, why: `rests on ${shorten(link.test, 60)}, which ${what}`, link }
      : [];
  });
  if (faulty.length > 0) return faulty;
  const covered = links.flatMap(({ fault, parts }) => (fault ? [] : parts));
  const needed = `${evidence ?? listOf(USUAL_CLASSES, 'or')} evidence`;
  if (covered.length === 0) {
    const [link] = links;
    return link
      ? [{ kind: 'wrong-class', why: `needs ${needed}, and ${shorten(link.test, 60)} is ${link.evidence}`, link }]
      : [{ kind: 'no-receipt', why: `has no receipt of ${needed}` }];
  }
  const open = accept.map((_, place) => String(place + 1)).filter((number) => !covered.includes(number));
  if (covered.includes('positive') || open.length === 0) return [];
  return [
    { kind: 'uncovered', why: `has no receipt for ${shorten(open.map((one) => `${id}:${one}`).join(', '), 80)}` },
  ];
}

function statusOf(links: readonly Link[], gaps: readonly Gap[]): Status {
  if (gaps.length === 0) return 'verified';
  if (links.some(({ fault }) => !fault)) return 'partial';
  return gaps.every(({ kind }) => kind === 'stale') ? 'stale' : 'missing';
}

function auditOne(requirement: Requirement, receipts: Receipts, hashes: ReadonlyMap<string, string>): Audited {
  const { id, text, source, priority, accept, evidence, waiver } = requirement;
  const links = receipts.linksOf(requirement);
  const paths = requirement.files.length > 0 || hashes.size === 0 ? requirement.files : [SKILL_FILE];
  const files = paths.map((file) => ({ path: file, sha256: hashes.get(file) }));
  const gaps: Gap[] = [
    ...(accept.length === 0 ? [{ kind: 'no-acceptance', why: 'has no acceptance condition' } as const] : []),
    ...files.flatMap((file): Gap | [] =>
      file.sha256 ? [] : { kind: 'file-gone', why: `is implemented by ${file.path}, which the skill no longer ships` },
    ),
    ...receiptGaps(requirement, links),
  ];
  const found = { status: waiver ? 'waived' : statusOf(links, gaps), gaps: waiver ? [] : gaps } as const;
  return {
    id,
    text,
    source,
    priority,
    accept,
    evidence,
    waiver,
    files,
    receipts: links,
    charter: charterOf(links),
    ...found,
  };
}

/** Where each requirement stands against the skill, or a candidate, as it is on disk now. It writes nothing. */
export function auditOf(book: Book, skill: string | undefined = book.workspace.skill): Audit {
  const { tree, obstacle } = identify(skill);
  const receipts = new Receipts(book, tree, skill);
  const hashes = new Map(tree?.files.map((file) => [file.path, file.sha256]));
  const requirements = book.requirements.map((requirement) => auditOne(requirement, receipts, hashes));
  const idsOf = (wanted: Status): string[] =>
    requirements.filter(({ status }) => status === wanted).map(({ id }) => id);
  const waived = idsOf('waived');
  const summary = { verified: idsOf('verified').length, applicable: requirements.length - waived.length, waived };
  const findings = new Set([...book.state.adoptions.keys(), ...book.state.findings.map(({ id }) => id)].map(keyOf));
  return {
    ...summary,
    percent: shareOf(summary.verified, summary.applicable).percent,
    complete: isComplete(summary),
    skill: tree && skill,
    digest: tree?.digest,
    obstacle,
    missing: idsOf('missing'),
    partial: idsOf('partial'),
    stale: idsOf('stale'),
    unknown: receipts.keys.filter((key) => !book.state.requirements.has(key) && !findings.has(key)),
    requirements,
  };
}

/** The same for two audits only if the same receipts verify the same requirements. */
export function basisOf({ requirements }: Audit): string {
  const verified = requirements.filter(({ status }) => status === 'verified');
  return digestData(
    verified.map(({ id, receipts }) => [id, ...receipts.flatMap(({ receipt, fault }) => (fault ? [] : receipt))]),
  );
}
