import path from 'node:path';
import * as z from 'zod';
import { shortPath } from '../../files/paths.js';
import { HOSTS, installedHosts } from '../../hosts/table.js';
import { findSkill } from '../../library/find.js';
import { refusalOf } from '../../library/policy.js';
import { editSkills } from '../../library/registry/edit.js';
import type { Skill } from '../../library/skill.js';
import { lintFolder } from '../../lint/folder.js';
import { withdrawDeclined } from '../../lint/offers.js';
import { scoreSkill } from '../../lint/score/score.js';
import { listContents } from '../../skill/contents.js';
import { readDocument } from '../../skill/document.js';
import { redact } from '../../text/redact.js';
import { endpoint, fingerprint, refuseStale } from './desk.js';
import { fixesIn } from './fixes.js';

const byId = z.object({ id: z.string() });
const tags = z.array(z.string().trim().min(1).max(100)).optional();
const marks = z.object({
  enabled: z.boolean().optional(),
  pinned: z.boolean().optional(),
  addTags: tags,
  removeTags: tags,
});

const stateOf = ({ enabled, pinned, tags }: Skill, text: string): unknown => [enabled, pinned, tags, text];

/** A person may read what no agent is given, such as a disabled skill, since it is they who decide about it. */
export const skill = endpoint(byId, async (desk, { id }) => {
  const { context } = desk;
  const library = desk.library();
  const found = findSkill(library, id);
  const { text, body } = readDocument(found.path);
  const folder = path.dirname(found.path);
  const hasFolder = found.kind === 'skill';
  const installed = installedHosts(context).map((host) => host.id);
  const findings = hasFolder ? await lintFolder(context, folder) : [];
  if (findings.some(({ fixable }) => fixable))
    for (const left of (await fixesIn(context, folder)).leftAlone)
      if (left.file === found.path) withdrawDeclined(findings, left);
  return {
    ...found,
    ...(hasFolder ? listContents(folder) : { files: [path.basename(found.path)], omitted: 0 }),
    folder: shortPath(context, folder),
    body: redact(body),
    refusal: refusalOf(library.survey.policy, found),
    hosts: found.hosts
      .filter(({ host }) => installed.includes(host))
      .map((sighting) => ({ ...sighting, title: HOSTS[sighting.host].title })),
    findings: findings.map((finding) => ({ ...finding, file: path.relative(folder, finding.file) })),
    seen: fingerprint(stateOf(found, text)),
  };
});

export const score = endpoint(byId, (desk, { id }) => scoreSkill(desk.context, findSkill(desk.library(), id).id));

export const mark = endpoint(byId.extend({ seen: z.string(), marks }), (desk, input) => {
  const found = findSkill(desk.library(), input.id);
  refuseStale(input.seen, stateOf(found, readDocument(found.path).text));
  return editSkills(desk.context, { skill: found.id }, input.marks);
});
