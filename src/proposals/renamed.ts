// A proposal follows the skills that it is about through their renames. Its id and its wording stay.
import path from 'node:path';
import * as z from 'zod';
import { Renames } from '../changes/renames.js';
import { idAt } from '../library/id.js';
import type { Context } from '../store/context.js';
import { idOf, type Proposal } from './proposal.js';

/** The fields of its details that name a skill, for each kind that has any. */
const NAMING = {
  retire: z.looseObject({ skillId: z.string(), path: z.string() }),
  lesson: z.looseObject({ folder: z.string() }),
  workflow: z.looseObject({ skills: z.array(z.string()) }),
};

interface Present {
  name: (earlier: string) => string;
  folder: (earlier: string) => string;
}

function detailsNow({ kind, details }: Proposal, present: Present): object | undefined {
  if (kind === 'workflow') {
    const workflow = NAMING.workflow.safeParse(details).data;
    return workflow && { ...workflow, skills: workflow.skills.map(present.name) };
  }
  if (kind === 'lesson') {
    const lesson = NAMING.lesson.safeParse(details).data;
    return lesson && { ...lesson, folder: present.folder(lesson.folder) };
  }
  const retirement = kind === 'retire' ? NAMING.retire.safeParse(details).data : undefined;
  if (!retirement) return undefined;
  const { dir, base } = path.parse(retirement.path);
  const folder = present.folder(dir);
  return folder === dir ? undefined : { ...retirement, skillId: idAt(folder), path: path.join(folder, base) };
}

/** The proposals with the names, ids and folders that their skills have now. */
export function followRenames<One extends Proposal>(context: Context, proposals: readonly One[]): One[] {
  const renames = new Renames(context);
  const namesOf = renames.followerOf(({ name }) => name);
  return proposals.map((proposal) => {
    const { kind, state, skill, details, decision, proposedAt } = proposal;
    // What is renamed while a skill lies in the archive is another skill.
    if (kind === 'retire' && state === 'approved') return proposal;
    const since = Date.parse(decision?.at ?? proposedAt);
    const present: Present = {
      name: (name) => namesOf(name, since).at(-1) ?? name,
      folder: (folder) => renames.presentFolder(folder, since),
    };
    const isYetToBeMade = kind === 'skill' || kind === 'workflow';
    return {
      ...proposal,
      ...(skill !== undefined && !isYetToBeMade && { skill: present.name(skill) }),
      details: detailsNow(proposal, present) ?? details,
    };
  });
}

/** The id that it would get if it were proposed now. */
export function presentIdOf({ id, kind, details }: Proposal): string {
  const subject =
    (kind === 'retire' && NAMING.retire.safeParse(details).data?.skillId) ||
    (kind === 'workflow' && NAMING.workflow.safeParse(details).data?.skills.join('\n'));
  return subject ? idOf({ kind, subject, basis: [] }) : id;
}
