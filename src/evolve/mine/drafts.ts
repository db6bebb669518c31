// Chores and sequences as proposals.
import * as z from 'zod';
import type { ProposalDraft } from '../../proposals/proposal.js';
import { count, listOf, oneLine, shorten } from '../../text/format.js';
import { sum } from '../../text/tally.js';
import { formatDay } from '../../text/time.js';
import { distinct } from '../sets.js';
import { nameChore, slugOf } from './naming.js';
import { jobsOf, type Procedure, procedureOf, procedureSchema, stepLine } from './procedure.js';
import type { Sequence } from './sequences.js';
import { SIDES, splitTasks } from './split.js';
import type { Elsewhere } from './vocabulary.js';
import { blanked, conversationsIn, type Work } from './work.js';

const effortSchema = z.object({ calls: z.int(), seconds: z.int() });
const sidesSchema = z.record(z.string(), z.enum(SIDES));

export const choreSchema = z.object({
  /** What its id is made from. It stays while the chore gains tasks. */
  subject: z.string(),
  name: z.string(),
  keywords: z.array(z.string()),
  hosts: z.array(z.string()),
  occurrences: z.int(),
  effort: effortSchema,
  /** From discovery alone, as are the name, the keywords and the examples. */
  procedure: procedureSchema,
  examples: z.array(z.string()),
  heldOut: z.array(z.object({ id: z.string(), prompt: z.string() })),
  sides: sidesSchema,
  /** Of the tasks that the last run did not read, as with `--since`. They have them again when they return. */
  unreadSides: sidesSchema.optional(),
});
export type Chore = z.output<typeof choreSchema>;

export const sequenceSchema = choreSchema
  .pick({ name: true, hosts: true, occurrences: true, effort: true, examples: true })
  .extend({ skills: z.array(z.string()) });

/** `asked` are its examples as the user typed them, which are shown and never stored. */
export type MinedDraft<Details> = ProposalDraft & { details: Details; asked: string[] };

const MAX_EXAMPLES = 8;
const MAX_HELD_OUT = 30;
const MAX_JOBS_IN_TITLE = 3;

export const examplesOf = (works: readonly Work[]): string[] =>
  distinct(works.map(({ prompt }) => prompt).filter(Boolean)).slice(-MAX_EXAMPLES);

export const withPublicPrompt = (work: Work): Work => ({ ...work, prompt: blanked(work, work.prompt) });

/** What the tasks took, which is the most that a skill could have saved. */
function measure(works: readonly Work[]) {
  const total = (part: (work: Work) => number): number => Math.round(sum(works.map(part)));
  const effort = { calls: total(({ calls }) => calls), seconds: total(({ seconds }) => seconds) };
  return { hosts: distinct(works.map(({ host }) => host)), occurrences: works.length, effort };
}

function provenance(works: readonly Work[]) {
  const times = works.map(({ at }) => at).sort((a, b) => a - b);
  const quotes = {
    projects: distinct(works.map(({ project }) => project)),
    since: times[0] ?? 0,
    until: times.at(-1) ?? 0,
  };
  const summary = `${count(works.length, 'time')} in ${count(conversationsIn(works), 'conversation')}, from ${formatDay(quotes.since)} to ${formatDay(quotes.until)}.`;
  return { basis: works.map(({ id }) => id), quotes, summary };
}

export function splitLine({ sides }: Pick<Chore, 'sides'>): string {
  const held = Object.values(sides).filter((side) => side === 'held-out').length;
  return held > 0
    ? `Held out, to test a draft: ${count(held, 'task')}.`
    : 'There is no held-out: the tasks cannot be parted without one leaking into another.';
}

/** A name is a guess, so the first jobs say beside it what the chore is. */
function titleFor(name: string, procedure: Procedure): string {
  const jobs = jobsOf(procedure);
  const named = jobs.length > MAX_JOBS_IN_TITLE ? [...jobs.slice(0, MAX_JOBS_IN_TITLE), '…'] : jobs;
  return `Make the skill ${name} (${named.join(', ')})`;
}

/** `earlier` is what an earlier run proposed for some of the same tasks. */
export function choreDraft(
  typed: readonly Work[],
  earlier: Chore | undefined,
  elsewhere: Elsewhere,
): MinedDraft<Chore> {
  // Before the split, since requests that differ only in an address become the same.
  const works = typed.map(withPublicPrompt);
  const frozen = { ...earlier?.unreadSides, ...earlier?.sides };
  const sides = splitTasks(works, frozen);
  const unreadSides = Object.fromEntries(Object.entries(frozen).filter(([id]) => !sides[id]));
  const isDiscovery = ({ id }: Work): boolean => sides[id] === 'discovery';
  const discovery = works.filter(isDiscovery);
  const held = new Map(
    works
      .filter(({ id, prompt }) => prompt && sides[id] === 'held-out')
      .map(({ id, prompt }) => [prompt, { id, prompt }]),
  );
  const procedure = procedureOf(discovery);
  const { name, keywords } = nameChore(discovery.slice(-100), procedure, elsewhere);
  const { summary, ...origin } = provenance(works);
  const subject = earlier?.subject ?? works[0]?.id ?? name;
  const examples = examplesOf(discovery);
  const heldOut = [...held.values()].slice(0, MAX_HELD_OUT);
  return {
    ...{ kind: 'skill', subject, ...origin, title: titleFor(name, procedure), skill: name },
    evidence: [
      `Done ${summary}`,
      ...examples.slice(0, 3).map((prompt) => `Asked: ${shorten(prompt, 200)}`),
      ...procedure.steps.map((step, place) => `Step ${place + 1}: ${oneLine(stepLine(step))}`),
      splitLine({ sides }),
      'These steps were observed, which is no proof that the tasks were done well.',
    ],
    effect: ['Lets `skillwright distill` write a draft in a workspace. Nothing is installed.'],
    details: { subject, name, keywords, ...measure(works), procedure, examples, heldOut, sides, unreadSides },
    asked: examplesOf(typed.filter(isDiscovery)),
  };
}

export const workflowName = (skills: readonly string[]): string =>
  slugOf([skills[0] ?? '', 'to', skills.at(-1) ?? '']).replace(/^to$|-to$/, '$&-end');

export function sequenceDraft({ skills, works }: Sequence): MinedDraft<z.output<typeof sequenceSchema>> {
  const { summary, ...origin } = provenance(works);
  const name = workflowName(skills);
  return {
    ...{
      kind: 'workflow',
      subject: skills.join('\n'),
      ...origin,
      title: `Make a workflow of ${listOf(skills, 'and then')}`,
      skill: name,
    },
    evidence: [`Used in this order ${summary}`],
    effect: ['Lets `skillwright workflow` write a draft in a workspace. Nothing is installed.'],
    details: { name, skills, ...measure(works), examples: examplesOf(works.map(withPublicPrompt)) },
    asked: examplesOf(works),
  };
}
