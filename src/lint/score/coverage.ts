import type { Router } from '../../routing/router.js';
import { count, shorten } from '../../text/format.js';
import { mean } from '../../text/tally.js';
import { saysWhen } from '../occasion.js';
import { type Criterion, criterion, type Material } from './criterion.js';

const MOST_PROMPTS = 200;
/** A skill that is only found by its own words has shown little. */
const POINTS_WITHOUT_CASES = 7;

interface Outcome {
  prompt: string;
  /** 1 for first and offered, less for either alone. */
  credit: number;
  offered: boolean;
  winner?: string;
}

function adviceFor(outcomes: readonly Outcome[]): string {
  const [worst] = outcomes.toSorted((a, b) => a.credit - b.credit);
  const rival = worst?.winner ? `, which now goes to ${worst.winner}` : '';
  return `Describe the job in words that fit "${shorten(worst?.prompt ?? '', 70)}"${rival}.`;
}

/**
 * Routes the skill's own prompts against the library. The skill takes part without its padding, tags and triggers:
 * a trigger would always find the skill that lists it. So a trigger that holds earns nothing, and one that is lost costs.
 */
export function triggerCoverage({ skill, description, blocks, prompts }: Material, library: Router): Criterion[] {
  const body = blocks.map(({ kind, text }) => (kind === 'code' ? `\`\`\`\n${text}\n\`\`\`` : text)).join('\n\n');
  const trial = {
    ...skill,
    description,
    body,
    triggers: [],
    tags: [],
    explicitOnly: false,
    sample: undefined,
    hazard: undefined,
  };
  const router = library.withTrial({ add: [trial], inPlaceOf: [skill.name] });
  const route = (texts: readonly string[]): Outcome[] =>
    texts.slice(0, MOST_PROMPTS).map((prompt) => {
      const { matches } = router.route(prompt, { limit: 3 });
      const offered = matches.some((match) => match.path === skill.path && match.offered);
      const isFirst = matches[0]?.path === skill.path;
      return {
        prompt,
        offered,
        credit: (Number(offered) + Number(isFirst)) / 2,
        winner: isFirst ? undefined : matches[0]?.name,
      };
    });
  const share = (outcomes: readonly Outcome[]): number => mean(outcomes.map(({ credit }) => credit));
  const tally = (outcomes: readonly Outcome[], noun: string): string =>
    `first and offered for ${outcomes.filter(({ credit }) => credit === 1).length} of ${count(outcomes.length, noun)}`;

  const wanted = route(prompts.wanted.length > 0 ? prompts.wanted : prompts.ownWords);
  const criteria =
    prompts.wanted.length > 0
      ? [criterion(10, share(wanted), tally(wanted, 'eval prompt'), adviceFor(wanted))]
      : [
          criterion(
            POINTS_WITHOUT_CASES - 2,
            share(wanted),
            tally(wanted, 'sentence').concat(' of its description'),
            adviceFor(wanted),
          ),
          criterion(2, saysWhen(description) && share(wanted), '', 'Say in the description when to use the skill.'),
          criterion(
            10 - POINTS_WITHOUT_CASES,
            0,
            prompts.diagnostic ? 'its eval prompts cannot be read' : 'no eval prompts',
            prompts.diagnostic
              ? `Mend its cases: ${prompts.diagnostic.message}`
              : 'Add prompts that users would really type to evals/evals.json.',
          ),
        ];
  const triggers = route(prompts.triggers);
  const lost = triggers.filter(({ credit }) => credit === 0);
  if (triggers.length > 0)
    criteria.push(
      criterion(-2, lost.length / 4, `${lost.length} of ${count(triggers.length, 'trigger')} lost`, adviceFor(lost)),
    );
  const unwanted = route(prompts.unwanted);
  const misfires = unwanted.filter(({ offered }) => offered);
  if (unwanted.length > 0) {
    const advice = `Say what the skill is not for: it is offered for "${shorten(misfires[0]?.prompt ?? '', 70)}".`;
    criteria.push(
      criterion(
        -4,
        misfires.length / unwanted.length,
        `offered for ${misfires.length} of ${count(unwanted.length, 'prompt')} that it should leave`,
        advice,
      ),
    );
  }
  return criteria;
}
