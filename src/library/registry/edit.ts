import path from 'node:path';
import { isInside } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import { refusal } from '../../store/refusal.js';
import { idAt, locationOf } from '../id.js';
import { areOneSkill, haveSameFiles } from '../original.js';
import type { Registry, SkillRecord, Source } from '../registry.js';
import { unsafeFilesOf } from '../unsafe-files.js';
import { changeRegistry, detach, skillsAt, sourceNamed, type WriteOptions } from './change.js';
import { movesIn } from './effects.js';
import { checkSelection, named, type Selected, type Selection, selectSkills } from './select.js';

export interface Marks {
  enabled?: boolean;
  pinned?: boolean;
  placement?: 'host' | 'library';
  addTags?: string[];
  removeTags?: string[];
  /** Where the skill or source now lies. Ids stay as they are. */
  path?: string;
  /** Trust the skill's present text in spite of a safety error, or with false no longer. */
  accept?: boolean;
}

export interface Edited {
  source?: string;
  skills: { id: string; name: string }[];
  /** The first safety error of each file that is now trusted. */
  accepted?: { path: string; line?: number; message: string }[];
}

function mark(
  target: SkillRecord | Source,
  { enabled, pinned, placement, addTags = [], removeTags = [] }: Marks,
): void {
  target.enabled = enabled ?? target.enabled;
  target.pinned = pinned ?? target.pinned;
  target.placement = placement ?? target.placement;
  const dropped = removeTags.map((tag) => tag.toLowerCase());
  target.tags = [...new Set([...(target.tags ?? []), ...addTags])].filter(
    (tag) => !dropped.includes(tag.toLowerCase()),
  );
}

function accept({ record, skill }: Selected): Edited['accepted'] {
  const files = skill ? unsafeFilesOf(skill) : [];
  record.accepted = skill?.hazard?.digest;
  record.acceptedFiles = files.length > 0 ? files.map(({ digest }) => digest) : undefined;
  const own = skill?.hazard ? [{ path: path.basename(skill.path), message: skill.hazard.message }] : [];
  return [...own, ...files.map(({ digest: _, ...finding }) => finding)];
}

function rebindSource(registry: Registry, source: Source, folder: string): void {
  const other = registry.sources.find((candidate) => candidate !== source && candidate.path === folder);
  if (other)
    throw refusal(
      'already_registered',
      `${folder} is registered as "${other.label}".`,
      `Run \`skillwright remove --source ${other.label}\` first.`,
    );
  const location = locationOf(source.path, movesIn(registry));
  for (const record of Object.values(registry.skills)) {
    if (record.source === source.label && record.folder && isInside(source.path, record.folder))
      record.folder = folder + record.folder.slice(source.path.length);
  }
  source.movedFrom ??= location;
  source.path = folder;
}

function rebindSkill(
  registry: Registry,
  { id, record, skill }: Selected,
  { folder, skills }: ReturnType<typeof skillsAt>,
): void {
  if (!skills.some((found) => path.dirname(found.path) === folder))
    throw refusal('skill_not_found', `${folder} holds skills, and is not one itself.`, "Name the skill's own folder.");
  if (id === idAt(folder) && record.folder === folder && !record.movedFrom)
    throw refusal(
      'not_moved',
      `That names the skill that already lies at ${folder}, so there is nothing to rebind.`,
      'Give the id that it had before it moved. `skillwright status` lists those that have lost their folder.',
    );
  if (folder === record.folder) return;
  const other = Object.values(registry.skills).find((one) => one.folder === folder);
  if (other)
    throw refusal(
      'already_registered',
      `${folder} is registered as ${other.name}.`,
      `Name the folder that ${record.name} has moved to.`,
    );
  if (record.folder === undefined || record.plugin || (skill && skill.hosts.length > 0)) {
    throw refusal(
      'not_registered',
      `${record.name} is found by a host at its present place, so it cannot be rebound.`,
      'Move the folder first, or register the new one with `skillwright add`.',
    );
  }
  const source = registry.sources.find(({ label }) => label === record.source);
  if (source?.path === record.folder) {
    rebindSource(registry, source, folder);
    return;
  }
  detach(registry, record);
  record.movedFrom ??= locationOf(record.folder, movesIn(registry));
  record.folder = folder;
}

/** Marks that would have no effect, because the source or the skill's own file says otherwise. */
function refuseFutile(registry: Registry, { record, skill }: Selected, { enabled, removeTags = [] }: Marks): void {
  const source = registry.sources.find(({ label }) => label === record.source);
  if (enabled && source?.enabled === false)
    throw refusal(
      'source_disabled',
      `${record.name} belongs to the disabled source "${source.label}".`,
      `Run \`skillwright edit --source ${source.label} --enable\`.`,
    );
  const foreign = removeTags.find((tag) => skill?.tags.includes(tag) && !record.tags?.includes(tag));
  if (foreign === undefined) return;
  const hint = source?.tags?.includes(foreign)
    ? `Run \`skillwright edit --source ${source.label} --untag ${foreign}\`.`
    : `Remove it from ${skill?.path}.`;
  throw refusal('tag_not_ours', `The tag "${foreign}" was not put on ${record.name} by itself.`, hint);
}

/** Enables, disables, tags, pins, places, rebinds or accepts. All of it is done, or none. */
export function editSkills(
  context: Context,
  selection: Selection,
  marks: Marks,
  options: WriteOptions = {},
): Promise<Edited> {
  checkSelection(selection);
  if (Object.values(marks).every((value) => value === undefined))
    throw refusal('usage', 'No change was given.', 'Run `skillwright edit --help`.');
  if (marks.accept !== undefined && selection.skill === undefined)
    throw refusal('usage', 'Skills are accepted one at a time.', 'Name the skill that you have read.');
  if (marks.path !== undefined && selection.tag !== undefined)
    throw refusal('usage', 'A tag has no path.', 'Name a skill, or a source with --source.');
  return changeRegistry(context, options, (registry) => {
    const source = selection.source === undefined ? undefined : sourceNamed(registry, selection.source);
    const target = marks.path === undefined ? undefined : skillsAt(context, marks.path);
    // To have read one copy is no reason to trust other files in another.
    const areSame = marks.accept ? haveSameFiles : areOneSkill;
    const selected = selectSkills(
      context,
      registry,
      { ...selection, source: source?.label },
      target ? { movedTo: target.folder } : { areSame },
    );
    if (source) {
      mark(source, marks);
      // What is said of the whole source now holds for each of its skills.
      for (const { record } of selected) {
        if (marks.pinned !== undefined) record.pinned = undefined;
        if (marks.placement !== undefined) record.placement = undefined;
      }
      if (target) rebindSource(registry, source, target.folder);
    }
    let accepted: Edited['accepted'];
    for (const one of source ? [] : selected) {
      refuseFutile(registry, one, marks);
      mark(one.record, marks);
      one.record.markedAt = context.now();
      if (marks.accept) accepted = accept(one);
      if (marks.accept === false) Object.assign(one.record, { accepted: undefined, acceptedFiles: undefined });
      if (target) rebindSkill(registry, one, target);
    }
    return { source: source?.label, skills: selected.map(named), accepted };
  });
}
