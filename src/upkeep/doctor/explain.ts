import path from 'node:path';
import type { HostId } from '../../hosts/host.js';
import { HOSTS } from '../../hosts/table.js';
import { candidatesFor } from '../../library/find.js';
import { recallOr } from '../../library/kept.js';
import { type Library, loadLibrary } from '../../library/library.js';
import { resolveAmongCopies, withCopies } from '../../library/original.js';
import { whyNotOffered } from '../../library/policy.js';
import { PLACE_REASONS } from '../../library/sightings.js';
import type { Skill } from '../../library/skill.js';
import type { Finding } from '../../lint/rule.js';
import type { Match, Route } from '../../routing/router.js';
import type { Context, Progress } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { forEachTerm, termsOf } from '../../text/analyser.js';
import { listOf, shorten } from '../../text/format.js';
import { hashName } from '../../text/hash.js';
import type { Ailment } from './ailment.js';
import { examine } from './examine.js';
import { type LentIndex, withIndex } from './lent-index.js';
import { type HostReport, hostsToExamine, type Sight } from './visibility.js';

export interface Routing {
  task: string;
  offered: boolean;
  /** From 1. Absent where it is not among the first hundred. */
  rank?: number;
  reason: string;
  remedy?: string;
  /** The best matches. */
  matches: Match[];
}

export interface Explanation {
  skill: Skill;
  isHealthy: boolean;
  /** `absent` where neither the skill nor a copy of it is in the host's folders. */
  hosts: (Pick<HostReport, 'host' | 'title'> & { verdict: Sight['verdict'] | 'absent'; reason?: string })[];
  /** Why Skillwright never offers it, whatever the task. */
  refusal?: { reason: string; hint: string };
  /** Why the hooks offer nothing at all here. */
  pause?: string;
  findings: Finding[];
  problems: Ailment[];
  routing?: Routing;
}

interface ExplainOptions {
  task?: string;
  host?: HostId;
  progress?: Progress;
}

const RANKS_SEARCHED = 100;
const SHOWN = 3;
const HELD_BACK = {
  reason: 'Its words fit, but what was learned from your feedback and use speaks against it.',
  remedy: 'See that with `skillwright feedback --list`, and erase an entry with `skillwright feedback --forget ID`.',
};

/** The task's words that the skill's name, description and triggers lack. */
function wordsLacking({ name, description, triggers }: Skill, task: string): string[] {
  const known = new Set(termsOf([name, description, ...triggers].join('\n')));
  const letters = Array.from({ length: task.length }, () => ' ');
  forEachTerm(task, (_, start, end) => {
    for (let place = start; place < end; place++) letters[place] = task.charAt(place);
  });
  // Pairs of Chinese characters overlap, so what is known is taken away, and what is left stays in one piece.
  forEachTerm(task, (term, start, end) => known.has(term.text) && letters.fill(' ', start, end));
  const lacking = new Set(letters.join('').match(/\S{2,}/g));
  return Array.from(lacking, (words) => `"${shorten(words, 30)}"`).slice(0, 6);
}

const placeIn = ({ matches }: Route, copies: readonly Skill[]): number =>
  matches.findIndex((match) => copies.some(({ path: file }) => file === match.path));

function judgeRoute(
  copies: readonly [Skill, ...Skill[]],
  task: string,
  route: Route,
): Pick<Routing, 'offered' | 'rank' | 'reason' | 'remedy'> {
  const [[skill], { fire, matches }] = [copies, route];
  const place = placeIn(route, copies);
  const own = matches[place];
  const twin = matches.find(({ name }) => name === skill.name);
  if (own?.offered)
    return { offered: true, rank: place + 1, reason: `It is offered, in place ${place + 1}: ${own.why}` };
  if (!own && twin)
    return {
      offered: false,
      reason: `Another skill of its name is ranked in its place: ${twin.path}`,
      remedy: 'Remove or rename one of the two.',
    };
  const lacking = wordsLacking(skill, task);
  const remedy =
    lacking.length > 0
      ? `If the task is for it, use words such as ${listOf(lacking, 'or')} in its description.`
      : undefined;
  if (!own) return { offered: false, reason: 'It has too little in common with the task to be ranked.', remedy };
  const winners = listOf(matches.filter(({ offered }) => offered).map(({ name }) => name));
  const why = fire ? `${winners} fitted better` : 'no skill fitted well enough to be offered';
  return { offered: false, rank: place + 1, reason: `It came in place ${place + 1} (${own.why}), but ${why}.`, remedy };
}

async function routeFor(
  index: LentIndex,
  { refusal }: Explanation,
  copies: readonly [Skill, ...Skill[]],
  task: string,
  trial: Skill[],
  host?: HostId,
): Promise<Routing> {
  const router = (await import('../../routing/router.js')).routerFrom(await index());
  const routed = (usesLearning: boolean): Route => {
    const tried = router.withTrial({ add: trial, usesLearning });
    const usual = tried.route(task, { host });
    return placeIn(usual, copies) >= 0 ? usual : tried.route(task, { limit: RANKS_SEARCHED, host });
  };
  const route = routed(true);
  const told = { task, ...judgeRoute(copies, task, route), matches: route.matches.slice(0, SHOWN) };
  if (refusal)
    return { ...told, offered: false, rank: undefined, reason: `It ${refusal.reason}.`, remedy: refusal.hint };
  return told.offered || !judgeRoute(copies, task, routed(false)).offered ? told : { ...told, ...HELD_BACK };
}

function findingsIn(context: Context, folder: string): Promise<Finding[]> {
  return recallOr(context, `findings-${hashName(folder)}`, folder, async () => {
    const { findings, stamped } = await (await import('../../lint/folder.js')).judgeFolder(context, folder);
    return { value: findings, stamped };
  });
}

/** Of several skills with the name, the one that a host passes over for another: that is why its user asks. */
function skillToExplain(context: Context, typed: string, library: Library, only?: HostId): Skill {
  try {
    return resolveAmongCopies(context, typed, library);
  } catch (error) {
    if (!(error instanceof SkillwrightError && error.code === 'ambiguous_skill')) throw error;
    const examined = only ? [only] : hostsToExamine(context).map(({ id }) => id);
    const isShadowed = ({ hosts }: Skill): boolean =>
      hosts.some(({ host, state }) => state === 'shadowed' && examined.includes(host));
    const shadowed = candidatesFor(library.skills, typed).find(isShadowed);
    if (shadowed) return shadowed;
    throw error;
  }
}

/** What is wrong in a skill's file comes with lint's remedy. What is wrong with its place has none but this. */
function withCure(reason: string | undefined, root = 'a folder of skills'): string | undefined {
  if (reason === PLACE_REASONS.dotted) return `${reason}; rename the folder`;
  const isMisplaced = reason === PLACE_REASONS.deep || reason === PLACE_REASONS.nested;
  return isMisplaced ? `${reason}; move or link it directly into ${root}` : reason;
}

async function explainWith(
  context: Context,
  library: Library,
  index: LentIndex,
  typed: string,
  { task, host, progress }: ExplainOptions,
): Promise<Explanation> {
  const skill = skillToExplain(context, typed, library, host);
  const isInstalled = library.skills.includes(skill);
  const { hosts, problems, isHealthy, pause } = await examine(context, { library, index, only: skill, host, progress });
  // `install` and `publish` give each host a copy in the folder that it reads.
  const copies = withCopies(library, skill);
  const sightIn = (sights: readonly Sight[]): Sight | undefined => {
    const seen = copies.flatMap((copy) => sights.filter((sight) => sight.id === copy.id));
    return seen.find(({ verdict }) => verdict !== 'shadowed') ?? seen[0];
  };
  const explanation: Explanation = {
    skill,
    isHealthy: isHealthy && isInstalled && !hosts.some(({ skills }) => sightIn(skills)?.isProblem),
    hosts: hosts.map(({ host: id, title, skills }) => {
      const { verdict = 'absent' as const, reason, winner } = sightIn(skills) ?? {};
      const [root] = HOSTS[id].userRoots(context);
      const shadow = library.skills.find((other) => other.id === winner);
      const namesake = skills.find(({ name }) => name === skill.name);
      const elsewhere = namesake
        ? `it has one of this name, ${namesake.path}`
        : root && `it reads folders such as ${root}`;
      const absence = verdict === 'absent' ? elsewhere : undefined;
      return {
        host: id,
        title,
        verdict,
        reason: shadow ? `it loads ${shadow.path}` : (withCure(reason, root) ?? absence),
      };
    }),
    refusal: whyNotOffered(library.survey.policy, skill, host),
    pause,
    findings: skill.kind === 'skill' ? await findingsIn(context, path.dirname(skill.path)) : [],
    problems: problems.filter(({ kind }) => kind !== 'unsafe'),
  };
  if (task === undefined) return explanation;
  return {
    ...explanation,
    routing: await routeFor(index, explanation, copies, task, isInstalled ? [] : [skill], host),
  };
}

/** Where one skill stands on each host and, given a task, why Skillwright would or would not offer it. */
export async function explainSkill(
  context: Context,
  typed: string,
  options: ExplainOptions = {},
): Promise<Explanation> {
  const library = loadLibrary(context);
  const explain = (index: LentIndex) => explainWith(context, library, index, typed, options);
  return withIndex(context, { library, progress: options.progress }, explain);
}
