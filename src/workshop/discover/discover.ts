import { idOf, type Proposal, type ProposalDraft } from '../../proposals/proposal.js';
import { propose, readProposals, wasRejected } from '../../proposals/queue.js';
import { SKILL_FILE } from '../../skill/document.js';
import { auditOf } from '../audit/audit.js';
import type { Book } from '../book.js';
import { originOf, takeDecisions, workspaceFolderOf } from '../decisions.js';
import { type CharterPart, charterFor } from '../requirements/charter.js';
import { KINDS, LEVELS, type Level, type Sign, STRENGTHS } from './kinds.js';
import { gatherSigns } from './signs.js';

export interface Finding extends Required<Sign>, Record<'title' | 'hypothesis' | 'falsifier' | 'acceptance', string> {
  /** Its proposal's id. */
  id: string;
  impact: Level;
  strength: (typeof STRENGTHS)[number];
  charter: Record<CharterPart, string>;
  budget: { minutes: number; attempts: number };
}

export interface Discovery {
  /** Those that now wait in the proposal queue, the weightiest first. */
  findings: Finding[];
  /** Those past the limit. */
  overflow: Finding[];
  /** The ids of those that still show, and were already decided. */
  decided: string[];
}

const ATTEMPTS = 3;

const identityOf = ({ workspace }: Book, { kind, subject, evidence }: Sign) =>
  ({ kind: 'finding', subject: `${workspace.folder} ${kind} ${subject}`, basis: evidence }) as const;

function findingOf(book: Book, sign: Sign): Finding {
  const { texts, minutes, ...weights } = KINDS[sign.kind];
  const filled = Object.entries(texts).map(([name, text]) => [name, text.replaceAll('%', () => sign.subject)]);
  const said = Object.fromEntries(filled) as typeof texts;
  return {
    id: idOf(identityOf(book, sign)),
    ...weights,
    ...sign,
    ...said,
    target: sign.target ?? SKILL_FILE,
    charter: charterFor(said.title, said.acceptance),
    budget: { minutes, attempts: ATTEMPTS },
  };
}

function proposalOf(book: Book, finding: Finding): ProposalDraft {
  const { id, title, relevance, impact, strength, budget } = finding;
  const { skill, details } = originOf(book);
  return {
    ...identityOf(book, finding),
    title,
    skill,
    details: { ...details, finding },
    evidence: [
      ...finding.evidence,
      `Relevance ${relevance}, impact ${impact}, evidence ${strength}.`,
      `Hypothesis: ${finding.hypothesis}`,
      `It is false if: ${finding.falsifier}`,
    ],
    effect: [
      `It is adopted, and no file changes. The work is on ${finding.target}, in ${budget.attempts} attempts of ${budget.minutes} minutes at most.`,
      `Acceptance: ${finding.acceptance}`,
      ...Object.entries(finding.charter).map(([part, plan]) => `Needs a test bound to ${id}:${part}. ${plan}`),
    ],
  };
}

const byWeight = (a: Finding, b: Finding): number =>
  LEVELS.indexOf(a.relevance) - LEVELS.indexOf(b.relevance) ||
  LEVELS.indexOf(a.impact) - LEVELS.indexOf(b.impact) ||
  STRENGTHS.indexOf(a.strength) - STRENGTHS.indexOf(b.strength);

/** Finds what to improve, queues the weightiest, and withdraws what no longer shows. It never touches the skill. */
export async function discover(book: Book, limit: number): Promise<Discovery> {
  await takeDecisions(book);
  const { context, state, workspace } = book;
  const queue = new Map(readProposals(context).map((proposal) => [proposal.id, proposal]));
  const isDecided = (finding: Finding): boolean => {
    const earlier = queue.get(finding.id);
    if (!earlier) return state.adoptions.has(finding.id);
    return earlier.state === 'approved' || wasRejected([earlier], identityOf(book, finding));
  };
  const all = gatherSigns(book, auditOf(book)).map((sign) => findingOf(book, sign));
  const open = all.filter((finding) => !isDecided(finding)).sort(byWeight);
  const findings = open.slice(0, limit);
  const isObsolete = (proposal: Proposal): boolean =>
    proposal.kind === 'finding' &&
    workspaceFolderOf(proposal) === workspace.folder &&
    !findings.some(({ id }) => id === proposal.id);
  if (!book.dryRun)
    await propose(
      context,
      findings.map((finding) => proposalOf(book, finding)),
      { isObsolete },
    );
  const records = open.map(({ id, relevance }, place) => ({ id, relevance, selected: place < limit }));
  await book.record(() => [{ type: 'discover.found', data: { findings: records } }]);
  return { findings, overflow: open.slice(limit), decided: all.filter(isDecided).map(({ id }) => id) };
}
