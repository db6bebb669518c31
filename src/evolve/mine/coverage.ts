// Whether a chore already has an owner.
import type { Match, Router } from '../../routing/router.js';
import { readDocument } from '../../skill/document.js';
import { byFrequency, sum } from '../../text/tally.js';
import { distinct, shareOf } from '../sets.js';
import { topicsOf } from '../wording.js';
import { coreOf } from './core.js';
import { isVerb } from './verbs.js';
import type { Work } from './work.js';

const MAX_PROMPTS_ROUTED = 12;
/** One word says what a chore is about if it is this much of what its prompts repeat. */
const MOSTLY = 0.6;

/** The entry of `mine.exclude` whose domain at least half of the tasks are about. Commas part a domain's spellings. */
export function exclusionOf(
  works: readonly Work[],
  exclude: Readonly<Record<string, string>>,
): { domain: string; skill: string } | undefined {
  const entries = Object.entries(exclude);
  const texts =
    entries.length > 0
      ? works.map(({ prompt, steps }) => [prompt, ...steps.map(({ text }) => text)].join('\n').toLowerCase())
      : [];
  const said = texts.map((text) => ({ text, topics: new Set(topicsOf(text)) }));
  const isAbout = (domain: string): boolean => {
    const spellings = domain
      .split(/[,，]/)
      .map((words) => ({ words: words.trim().toLowerCase(), topics: topicsOf(words) }));
    const fits = (task: (typeof said)[number]): boolean =>
      spellings.some(
        ({ words, topics }) =>
          (topics.length > 0 && topics.every((topic) => task.topics.has(topic))) ||
          (/\P{ASCII}/u.test(words) && task.text.includes(words)),
      );
    return shareOf(said, fits) >= 0.5;
  };
  const [domain, skill] = entries.find(([one]) => isAbout(one)) ?? [];
  return domain === undefined || skill === undefined ? undefined : { domain, skill };
}

/** The share of the chore's own commands that the skill's text has. */
function shareOfSteps({ path }: Match, works: readonly Work[]): number {
  const text = readDocument(path).text.toLowerCase();
  const special = coreOf(works).filter(({ step }) => step.tier === 'special');
  return shareOf(special, ({ step }) => text.includes(step.name.toLowerCase()));
}

/** Whether the name narrows the word to a kind that no request speaks of, as `tide-chart` does for Helm's charts. */
function isOtherKind(name: string, word: string | undefined, works: readonly Work[]): boolean {
  const parts = name.split(/[^\p{L}\p{N}]+/u);
  const place = parts.findIndex((part) => topicsOf(part).some((topic) => topic === word));
  const before = parts[place - 1];
  const kinds = before === undefined || isVerb(before) ? [] : topicsOf(before);
  return kinds.length > 0 && !works.some(({ topics }) => kinds.some((kind) => topics.includes(kind)));
}

/** In a small library, one shared word such as "database" puts a skill first. One that covers the chore has more. */
function speaksOf({ name, description }: Match, works: readonly Work[]): boolean {
  const described = new Set(topicsOf(`${name} ${description}`));
  const recurring = byFrequency(works.flatMap(({ topics }) => topics)).filter(([, times]) => times > 1);
  const usesOf = (topics: typeof recurring): number => sum(topics.map(([, times]) => times));
  const shared = recurring.filter(([topic]) => described.has(topic));
  if (shared.length > 1) return true;
  return usesOf(shared) >= MOSTLY * usesOf(recurring) && !isOtherKind(name, shared[0]?.[0], works);
}

/**
 * The installed skill that covers the chore: one that half of its tasks loaded, that the router puts first for half
 * of its prompts for more than one word, or that it offers for any of them and whose text has most of the chore's commands.
 */
export function coveringSkill(router: Router, works: readonly Work[]): string | undefined {
  const [loaded] = byFrequency(works.flatMap(({ skills }) => distinct(skills)));
  if (loaded && loaded[1] >= works.length / 2) return loaded[0];
  const prompts = distinct(works.map(({ prompt }) => prompt)).slice(-MAX_PROMPTS_ROUTED);
  const offers = prompts.map((prompt) => router.route(prompt).matches.filter(({ offered }) => offered));
  const leads = ({ path }: Match): boolean => shareOf(offers, ([best]) => best?.path === path) >= 0.5;
  const offered = [...new Map(offers.flat().map((match) => [match.path, match])).values()];
  const leader = offered.find((match) => leads(match) && (speaksOf(match, works) || shareOfSteps(match, works) > 0));
  return (leader ?? offered.find((match) => shareOfSteps(match, works) > 0.5))?.name;
}
