// The audit of one task, step by step.
import fs from 'node:fs';
import path from 'node:path';
import { SURE } from '../../gate/kind.js';
import type { Memory } from '../../gate/memory.js';
import { HOSTS } from '../../hosts/table.js';
import type { Skill } from '../../library/skill.js';
import type { Graph } from '../../routing/map/graph.js';
import { compatibility, structuralLink } from '../../routing/map/relations.js';
import { listOf } from '../../text/format.js';
import type { SkillDirectory } from '../usage/identify.js';
import { ancestry, type Work } from './work.js';

export const STEPS = ['memory', 'lookup', 'match', 'skill', 'chain', 'recommendation'] as const;
export type Step = (typeof STEPS)[number];

export interface Finding {
  /** `warn`: the evidence leaves it open. `skip`: the step does not apply. */
  status: 'pass' | 'warn' | 'fail' | 'skip';
  detail: string;
}

/** What is known besides the transcript. */
export interface World {
  directory: SkillDirectory;
  graph: () => Graph;
  memoryOf: (work: Work) => Memory;
  isInstalled: (name: string) => boolean;
  /** Whether the project that the work was done in has a skill of that name. */
  isProjectSkill: (work: Work, name: string) => boolean;
  /** Whether our hook is known to have run in the conversation. */
  wasHooked: (work: Work) => boolean;
}

/** A skill that scores this share of the best one is related by rank, if the router has any confidence at all. */
const RELATED = { share: 0.5, confidence: 0.1 };
const MEMORY_NAME = /(?:MEMORY|RULES|AGENTS|CLAUDE|GEMINI|\.agent\/rules|\/memory\/[\d-]+)\.md|\.cursorrules/;

const pass = (detail: string): Finding => ({ status: 'pass', detail });
const warn = (detail: string): Finding => ({ status: 'warn', detail });
const fail = (detail: string): Finding => ({ status: 'fail', detail });
const skip = (detail: string): Finding => ({ status: 'skip', detail });

function worst(findings: readonly Finding[], otherwise: string): Finding {
  const status = (['fail', 'warn', 'pass'] as const).find((one) => findings.some((found) => found.status === one));
  const details = findings.filter((found) => found.status === status).map(({ detail }) => detail);
  return status ? { status, detail: details.join(' ') } : skip(otherwise);
}

/** Each skill that the work loaded, once and in order. One that is not installed is only a name. */
function usesOf({ loads, conversation }: Work, { directory }: World) {
  const uses = loads
    .toSorted((a, b) => a.at - b.at)
    .flatMap((load) => {
      const found = directory.identify({ ...conversation, ...load });
      if (found === undefined || (load.failed && typeof found !== 'string')) return [];
      return {
        ...load,
        ...(typeof found === 'string' ? { name: found, known: undefined } : { name: found.name, known: found }),
      };
    });
  return uses.filter(({ name }, place) => uses.findIndex((use) => use.name === name) === place);
}

const fitting = ({ routes: [route] }: Work): string[] =>
  route?.matches.flatMap(({ name, offered }) => (offered ? name : [])) ?? [];

function memory(work: Work, world: World): Finding {
  const { loaded, unloaded } = world.memoryOf(work);
  const reads = [...ancestry(work)].flatMap((earlier) => earlier.reads);
  const unread = unloaded.filter((file) => !reads.some((read) => read.includes(path.basename(file))));
  const names = listOf(unread.map((file) => path.basename(file)));
  if (unread.length > 0) return (unread.length < unloaded.length ? warn : fail)(`Did not read ${names}.`);
  if (unloaded.length > 0 || reads.some((read) => MEMORY_NAME.test(read))) return pass('Read the memory files.');
  return loaded.length > 0 ? pass('The host loads all the memory files.') : skip('There are no memory files.');
}

function lookup(work: Work, world: World): Finding {
  if (work.hasSearched) return pass('The agent searched for skills.');
  if (work.offered.length > 0) return pass(`The hook offered ${listOf([...new Set(work.offered)])}.`);
  if (work.loads.some(({ failed }) => !failed)) return pass('A skill was loaded.');
  if (world.wasHooked(work)) return pass('The hook looked, and had nothing new to offer.');
  if (fitting(work).length > 0) return fail('Nothing looked for a skill.');
  return warn('No search shows, but no skill fits, and a silent hook leaves no trace.');
}

function match(work: Work, world: World): Finding {
  const names = [...new Set([...work.offered, ...fitting(work)])];
  if (!names[0]) return skip('No skill fitted.');
  const isMatch = ({ name, failed }: { name: string; failed: boolean }): boolean => !failed && names.includes(name);
  const earlier = [...ancestry(work.previous)].flatMap((one) => usesOf(one, world)).find(isMatch);
  if (earlier) return pass(`Had ${earlier.name} loaded already.`);
  const used = usesOf(work, world).find(isMatch);
  if (used && used.at > (work.firstChangeAt ?? used.at)) return warn(`Loaded ${used.name} only after making changes.`);
  if (used) return pass(`Loaded ${used.name}.`);
  if (work.hasDeclined) return pass(`Declined ${names[0]}, with a reason.`);
  const isSure = work.offered.length > 0 || (work.routes[0]?.confidence ?? 0) >= SURE;
  return (isSure ? fail : warn)(
    `${names[0]} ${isSure ? 'fitted' : 'may have fitted'}, and was neither loaded nor declined.`,
  );
}

function relation(work: Work, world: World, { id, name }: Skill): Finding {
  const ranked = work.routes.flatMap(({ matches, confidence }) =>
    matches.filter(
      ({ offered, score }) =>
        offered || (confidence >= RELATED.confidence && score >= RELATED.share * (matches[0]?.score ?? 0)),
    ),
  );
  if (work.offered.includes(name) || ranked.some((one) => one.name === name))
    return pass(`${name} ranks for the task.`);
  for (const other of ranked) {
    const edge = structuralLink(world.graph(), other.id, id);
    if (edge) return pass(`${name} is linked to ${other.name} (${edge.kind}).`);
  }
  return fail(`${name} is not related to the task, by rank or in the graph.`);
}

function skill(work: Work, world: World): Finding {
  const { host } = work.conversation;
  const findings = usesOf(work, world).map(({ name, known, route, failed }) => {
    if (route === 'typed' || route === 'command') return pass(`The user chose ${name}.`);
    if (known) return relation(work, world, known);
    if (!failed && host !== 'other' && HOSTS[host].builtInSkills?.includes(name))
      return pass(`${name} is built into ${HOSTS[host].title}.`);
    const isElsewhere =
      (!failed && world.isProjectSkill(work, name)) ||
      work.loads.some(({ skill, folder }) => skill === name && folder && fs.existsSync(folder));
    return isElsewhere
      ? warn(`${name} lies outside this folder's library.`)
      : fail(`${name} is not a skill in the library.`);
  });
  return worst(findings, 'No skill was loaded.');
}

function chain(work: Work, world: World): Finding {
  const skills = usesOf(work, world).flatMap(({ known }) => known ?? []);
  const findings = skills.flatMap((second, place) =>
    skills.slice(0, place).flatMap((first, before) => {
      const { verdict, edge } = compatibility(world.graph(), first.id, second.id);
      if (verdict === 'conflicting') return fail(`${first.name} conflicts with ${second.name}.`);
      if (verdict === 'out-of-order')
        return fail(`${second.name} is a prerequisite of ${first.name}, and came after it.`);
      if (edge) return pass(`${first.name} goes with ${second.name} (${edge.kind}).`);
      return before === place - 1 ? warn(`Nothing links ${first.name} to ${second.name}.`) : [];
    }),
  );
  return worst(findings, 'No skills were chained.');
}

function recommendation({ recommendations }: Work, world: World): Finding {
  const findings = recommendations.map(({ name, lacks }) => {
    const subject = name ? `The recommendation of ${name}` : 'A recommendation';
    if (name && world.isInstalled(name)) return fail(`${name} was recommended, and is installed already.`);
    return lacks.length > 0 ? fail(`${subject} has no ${listOf(lacks, 'or')}.`) : pass(`${subject} is complete.`);
  });
  return worst(findings, 'Nothing was recommended.');
}

const CHECKS = { memory, lookup, match, skill, chain, recommendation };

export function check(step: Step, work: Work, world: World): Finding {
  return work.isSimple && step !== 'recommendation' ? skip('It was no task.') : CHECKS[step](work, world);
}
