import { isOfferable } from '../../library/policy.js';
import type { Skill } from '../../library/skill.js';
import type { OpenIndex } from '../../routing/index/snapshot.js';
import { queryTerms } from '../../routing/ranker/query.js';
import { Search, weightOf } from '../../routing/ranker/search.js';
import { rankSkills } from '../../routing/route.js';
import { cached } from '../../store/cached.js';
import { shorten } from '../../text/format.js';
import type { Ailment } from './ailment.js';
import { Neighbours, type OwnPrompt, ownPrompts, type Taker } from './neighbours.js';
import type { Ward } from './ward.js';

/** A skill's own wording favours it, so a rival that comes this near wins or loses by how a user puts it. */
const CLOSE = 2 / 3;
/** Edits to other skills shift a score, though not by this much. */
const SLACK = 0.93;
const RANKED = 3;

type Claim = OwnPrompt & Taker;

/** Routes each prompt at most once. */
class Hearing {
  private readonly heard = new Set<OwnPrompt>();
  private readonly search: Search<unknown>;

  constructor(private readonly index: OpenIndex) {
    this.search = new Search(index.segments);
  }

  /** Undefined with a model, which judges by more than the words. */
  private weightOf({ prompt }: OwnPrompt): number | undefined {
    return this.index.vectors ? undefined : weightOf(this.search.weigh(queryTerms(prompt)));
  }

  /** Notes on a skill's own prompt which skills come near, and which comes first or nearly. */
  hear(skill: Skill, prompt: OwnPrompt): void {
    if (this.heard.has(prompt)) return;
    this.heard.add(prompt);
    const { matches } = rankSkills(this.index, prompt.prompt, { limit: RANKED });
    const own = matches.find(({ item }) => item.skill.name === skill.name);
    const [rival, ...others] = matches.filter((match) => match !== own);
    const least = CLOSE * (own?.score ?? 0);
    const contenders = rival ? [rival, ...others.filter(({ score }) => score >= SLACK * rival.score)] : [];
    prompt.near = contenders.filter(({ score }) => score >= SLACK * least).map(({ item }) => item.skill.path);
    prompt.weight = prompt.near.length > 0 && !prompt.isLabelled ? this.weightOf(prompt) : undefined;
    prompt.taker =
      rival?.offered && rival.score >= least
        ? { rival: rival.item.skill.name, file: rival.item.skill.path, isTaken: rival === matches[0] }
        : undefined;
  }

  /** The strongest claim of each rival, by its file. */
  claimsOn(skill: Skill, prompts: readonly OwnPrompt[]): Map<string, Claim> {
    const claims = new Map<string, Claim>();
    for (const prompt of prompts) {
      // While its words weigh exactly the same, so do the skills that were not edited.
      if (prompt.weight === undefined || prompt.weight !== this.weightOf(prompt)) this.hear(skill, prompt);
      const { taker } = prompt;
      if (taker && !claims.get(taker.file)?.isTaken) claims.set(taker.file, { ...prompt, ...taker });
    }
    return claims;
  }
}

/** Pairs in which each takes, or nearly takes, a prompt that the other says is its own, or one takes an eval prompt. */
function pairUp(
  asked: readonly Skill[],
  byPath: ReadonlyMap<string, Skill>,
  findClaims: (skill: Skill) => Map<string, Claim>,
): Ailment[] {
  const known = new Map<Skill, Map<string, Claim>>();
  const claimsOf = (skill: Skill): Map<string, Claim> => cached(known, skill, () => findClaims(skill));
  const done = new Set<Skill>();
  const told = ({ rival, prompt, isTaken }: Claim, from: string): string =>
    `${rival} ${isTaken ? 'takes' : 'nearly takes'} "${shorten(prompt, 60)}" from ${from}`;
  return asked.flatMap((skill) => {
    done.add(skill);
    return [...claimsOf(skill)].flatMap(([file, claim]): Ailment[] => {
      const rival = byPath.get(file);
      const back = rival && claimsOf(rival).get(skill.path);
      if (!rival || (back ? done.has(rival) : !(claim.isTaken && claim.isLabelled))) return [];
      const message = `${told(claim, skill.name)}${back ? `, and ${told(back, rival.name)}` : ''}.`;
      return [
        {
          kind: 'rivals',
          message,
          remedy: 'Say in each description what it is not for, or merge the two.',
          paths: [skill.path, file],
        },
      ];
    });
  });
}

/** The rivals among the skills that may be offered: those of the one with a file, or all, given an edition for each file. */
export async function findRivals(
  { context, library, progress, ...ward }: Ward,
  whose: { only: string; beforeReading: (skill: Skill) => void } | { editions: ReadonlyMap<string, number> },
): Promise<Ailment[]> {
  const skills = library.skills.filter((skill) => isOfferable(library.survey.policy, skill));
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const index = await ward.index();
  const hearing = new Hearing(index);
  if ('only' in whose) {
    const asked = skills.filter(({ path }) => path === whose.only);
    return pairUp(asked, byPath, (skill) => {
      whose.beforeReading(skill);
      return hearing.claimsOn(skill, ownPrompts(skill));
    });
  }
  const neighbours = new Neighbours(context, index, skills, whose.editions);
  neighbours.survey((file, prompt) => hearing.hear(byPath.get(file) as Skill, prompt), progress);
  const pairs = pairUp(skills, byPath, (skill) => hearing.claimsOn(skill, neighbours.contested(skill.path)));
  neighbours.keep();
  return pairs;
}
