import type { Skill } from '../../library/skill.js';
import { reportFile } from '../../proposals/private-stores.js';
import { idOf, type Proposal, type ProposalDraft } from '../../proposals/proposal.js';
import { propose, readProposals, wasRejected } from '../../proposals/queue.js';
import { presentIdOf } from '../../proposals/renamed.js';
import { loadSettings } from '../../settings/load.js';
import type { Context, Progress } from '../../store/context.js';
import { writePrivate } from '../../store/state.js';
import { hashName } from '../../text/hash.js';
import { byFrequency } from '../../text/tally.js';
import { parsePeriod } from '../../transcripts/period.js';
import { findChores } from './chores.js';
import { coveringSkill, exclusionOf } from './coverage.js';
import { type Chore, choreDraft, choreSchema, examplesOf, sequenceDraft, withPublicPrompt } from './drafts.js';
import type { Covered, Excluded, Mined, Mining } from './findings.js';
import { procedureOf, stepLine } from './procedure.js';
import { Reach } from './reach.js';
import { reportText } from './report.js';
import { findSequences } from './sequences.js';
import { elsewhereIn } from './vocabulary.js';
import { readWork, type Work } from './work.js';

export interface MineOptions {
  /** In how many separate conversations. By default the setting `mine.occurrences`. */
  min?: number;
  since?: string;
  until?: string;
  from?: string[];
  dryRun?: boolean;
  progress?: Progress;
}

/** Finds what was proposed before for the same tasks, so that a chore keeps its id and its split as it grows. */
function earlierChores(proposals: readonly Proposal[]): (works: readonly Work[]) => Chore | undefined {
  const chores = proposals.flatMap(
    ({ kind, details }) => (kind === 'skill' && choreSchema.safeParse(details).data) || [],
  );
  const byTask = new Map(
    chores.flatMap((chore) => Object.keys({ ...chore.unreadSides, ...chore.sides }).map((id) => [id, chore] as const)),
  );
  const taken = new Set<Chore>();
  return (works) => {
    const [chore] = byFrequency(works.flatMap(({ id }) => byTask.get(id) ?? [])).find(([one]) => !taken.has(one)) ?? [];
    if (chore) taken.add(chore);
    return chore;
  };
}

/** The tasks from before a skill was generated did not miss it, and it has their lessons already. */
function coveredBy(skill: string, chore: readonly Work[], skills: readonly Skill[]): Covered {
  const generatedAt = skills.find(({ name }) => name === skill)?.generatedAt;
  const works = generatedAt ? chore.filter(({ at }) => at >= Date.parse(generatedAt)) : chore;
  const { steps, failures } = procedureOf(works);
  const unloaded = works.filter(({ skills }) => !skills.includes(skill));
  return {
    skill,
    occurrences: works.length,
    unloaded: unloaded.length,
    examples: examplesOf((unloaded.length > 0 ? unloaded : works).map(withPublicPrompt)),
    steps: steps.map(stepLine),
    lessons: failures.filter(({ repair }) => repair?.length),
  };
}

async function sortChores(
  context: Context,
  history: readonly Work[],
  min: number,
  { reach, proposals }: { reach: Reach; proposals: readonly Proposal[] },
) {
  const { exclude } = loadSettings(context).mine;
  const earlier = earlierChores(proposals);
  const elsewhere = elsewhereIn(history);
  const chores = findChores(history, min);
  const sorted = {
    drafts: [] as ReturnType<typeof choreDraft>[],
    covered: [] as Covered[],
    excluded: [] as Excluded[],
  };
  try {
    for (const works of chores.toSorted((a, b) => b.length - a.length)) {
      const exclusion = exclusionOf(works, exclude);
      const home = reach.homeOf(works);
      const skill = exclusion ? undefined : coveringSkill(await reach.routerIn(home), works);
      if (exclusion) sorted.excluded.push({ ...exclusion, occurrences: works.length });
      else if (skill) sorted.covered.push(coveredBy(skill, works, reach.skillsIn(home)));
      else sorted.drafts.push(choreDraft(works, earlier(works), elsewhere(works)));
    }
  } finally {
    await reach.close();
  }
  return sorted;
}

function minedOf(draft: ReturnType<typeof choreDraft | typeof sequenceDraft>): Mined {
  const { kind, title, details, evidence } = draft;
  const { name, occurrences, examples, effort } = details;
  const common = { id: idOf(draft), title, name, occurrences, examples, effort, summary: evidence[0] ?? '' };
  if ('skills' in details) return { ...common, kind, steps: details.skills, parameters: [], failures: [], heldOut: 0 };
  const { steps, parameters, failures } = details.procedure;
  const heldOut = Object.values(details.sides).filter((side) => side === 'held-out').length;
  return { ...common, kind, steps: steps.map(stepLine), parameters, failures, heldOut };
}

/** Finds repeated work, and brings the proposals and the report up to date. It writes no skill and asks no model. */
export async function mine(context: Context, options: MineOptions = {}): Promise<Mining> {
  const { occurrences } = loadSettings(context).mine;
  const { min = occurrences, dryRun } = options;
  const reach = new Reach(context);
  const { works, read, counts, diagnostics } = readWork(context, reach, {
    ...options,
    ...parsePeriod(options, context.now()),
  });
  const known = readProposals(context);
  const { drafts: chores, covered, excluded } = await sortChores(context, works, min, { reach, proposals: known });
  const drafts = [...chores, ...findSequences(works, min).map(sequenceDraft)].sort(
    ({ details: a }, { details: b }) => b.effort.calls - a.effort.calls || b.effort.seconds - a.effort.seconds,
  );

  const approved = new Set(known.filter(({ state }) => state === 'approved').map(presentIdOf));
  const isOpen = (draft: ProposalDraft): boolean => !approved.has(idOf(draft)) && !wasRejected(known, draft);
  const open = drafts.filter(isOpen);
  const mining: Mining = {
    proposals: open.map((draft) => ({ ...minedOf(draft), examples: draft.asked })),
    missed: covered.filter(({ unloaded, lessons }) => unloaded > 0 || lessons.length > 0),
    excluded,
    counts: { ...counts, decided: drafts.length - open.length },
    diagnostics,
  };
  if (dryRun) return mining;

  const stored = open.map(({ asked: _, ...draft }) => draft);
  await propose(context, stored, { isObsolete: obsolescence(open, read, min <= occurrences) });
  const report = reportFile(context);
  writePrivate(report, reportText({ ...mining, proposals: open.map(minedOf) }));
  return { ...mining, report };
}

/** A waiting proposal is withdrawn only if its tasks were all read again and no longer make one. Hosts delete old transcripts. */
function obsolescence(drafts: readonly ProposalDraft[], tasks: readonly string[], isThorough: boolean) {
  const [found, read] = [new Set(drafts.map(idOf)), new Set(tasks.map(hashName))];
  return ({ id, kind, basis }: Proposal): boolean =>
    (kind === 'skill' || kind === 'workflow') && isThorough && !found.has(id) && basis.every((task) => read.has(task));
}
