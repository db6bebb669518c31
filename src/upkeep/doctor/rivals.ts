import type { Skill } from '../../library/skill.js';
import { promptsOf } from '../../lint/score/prompts.js';
import type { Router } from '../../routing/router.js';
import type { Progress } from '../../store/context.js';
import { shorten } from '../../text/format.js';
import type { Ailment } from './ailment.js';

const PROMPTS_PER_SKILL = 6;
/** A skill's own wording favours it, so a rival that comes this near wins or loses by how a user puts it. */
const CLOSE = 2 / 3;

interface Claim {
  rival: string;
  prompt: string;
  /** The rival comes first. */
  isTaken: boolean;
  /** The prompt is from an eval case, so the author has said whose it is. */
  isLabelled: boolean;
}

/** For each skill that comes first, or nearly, on one of this skill's own prompts: that prompt. */
function claimsOn(skill: Skill, router: Router): Map<string, Claim> {
  const { wanted, triggers, ownWords } = promptsOf(skill);
  const claims = new Map<string, Claim>();
  for (const prompt of [...wanted, ...ownWords, ...triggers].slice(0, PROMPTS_PER_SKILL)) {
    const { matches } = router.route(prompt, { limit: 3 });
    const own = matches.find(({ name }) => name === skill.name);
    const rival = matches.find((match) => match !== own);
    if (!rival?.offered || rival.score < CLOSE * (own?.score ?? 0) || claims.get(rival.path)?.isTaken) continue;
    claims.set(rival.path, {
      rival: rival.name,
      prompt,
      isTaken: rival === matches[0],
      isLabelled: wanted.includes(prompt),
    });
  }
  return claims;
}

/** Pairs in which each takes, or nearly takes, a prompt that the other says is its own, or one takes an eval prompt. */
export function findRivals(
  asked: readonly Skill[],
  all: readonly Skill[],
  router: Router,
  progress?: Progress,
): Ailment[] {
  const byPath = new Map(all.map((skill) => [skill.path, skill]));
  const known = new Map<Skill, Map<string, Claim>>();
  const claimsOf = (skill: Skill): Map<string, Claim> => {
    if (!known.has(skill)) known.set(skill, claimsOn(skill, router));
    return known.get(skill) as Map<string, Claim>;
  };
  const done = new Set<Skill>();
  const told = ({ rival, prompt, isTaken }: Claim, from: string): string =>
    `${rival} ${isTaken ? 'takes' : 'nearly takes'} "${shorten(prompt, 60)}" from ${from}`;
  return asked.flatMap((skill) => {
    done.add(skill);
    progress?.('Routing their own prompts', done.size, asked.length);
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
