// Writes a draft into its workspace, and says how it stands.
import fs from 'node:fs';
import path from 'node:path';
import { proofOf } from '../../evals/proof.js';
import { replaceFolder } from '../../files/bundle.js';
import { lintFolder } from '../../lint/folder.js';
import type { Finding } from '../../lint/rule.js';
import { scoreSkill } from '../../lint/score/score.js';
import { draftFolder } from '../../proposals/draft-copies.js';
import { DRAFTS, eraseMinedCases, minedCasesFile, runsIn } from '../../proposals/private-stores.js';
import type { Quotes } from '../../proposals/proposal.js';
import { digestSkill } from '../../skill/digest.js';
import { SKILL_FILE } from '../../skill/document.js';
import { type NewSkill, skillFiles } from '../../skill/write.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { updateState, writePrivate } from '../../store/state.js';
import { ensureWorkspace } from '../../workspace/workspace.js';
import { refuseTaken, type Site, type SiteOptions } from './site.js';

export interface DraftOptions extends SiteOptions {
  /** Replace the draft that is there. */
  force?: boolean;
  /** The draft is wanted for installing, so one that is there will do. */
  install?: boolean;
  dryRun?: boolean;
}

export interface Draft {
  site: Site;
  /** Whether it was written now, was there already, or would be written but for a dry run. */
  status: 'written' | 'existing' | 'planned';
  /** `proven` takes a passing eval of these very bytes, with a real model or our router. */
  proof: 'proven' | 'drafted';
  /** The SKILL.md, in a dry run. */
  text?: string;
  score?: number;
  findings: Finding[];
  notes: string[];
}

/** The score rates a text's form, and the form of a draft with no model is ours. */
export const TEMPLATE_NOTE = 'No model wrote it, so its score is largely that of our template.';

/** Whether to write a draft now. It throws where that would replace the user's edits or another skill. */
export function needsWriting(site: Site, { force, install }: DraftOptions): boolean {
  refuseTaken(site);
  const existing = [site.folder, site.earlier].find((folder) => folder && fs.existsSync(path.join(folder, SKILL_FILE)));
  if (force || !existing) return true;
  const isInPlace = existing === site.folder;
  if (install && isInPlace) return false;
  throw new SkillwrightError({
    code: 'output_exists',
    message: `There is a draft already, in ${existing}.`,
    hint: isInPlace
      ? 'Add --install to install it, or --force to write it anew.'
      : 'Leave out --name and --workspace to go on with it. --force writes a new one, without its edits or eval runs.',
  });
}

export async function writeDraft(
  context: Context,
  key: string,
  site: Site,
  skill: NewSkill,
  mined?: { cases: string; quotes?: Quotes },
): Promise<void> {
  const { name, workspace, folder, target, links } = site;
  ensureWorkspace(workspace);
  await updateState(context, DRAFTS, ({ drafts }) => {
    const earlier = drafts[key];
    // A draft that moves must leave no prompts where `forget` would not look.
    if (earlier?.quotes && earlier.workspace !== workspace.folder) eraseMinedCases(earlier);
    const hasMoved = earlier?.quotes && draftFolder(earlier) !== folder;
    drafts[key] = {
      name,
      workspace: workspace.folder,
      former: hasMoved
        ? [...(earlier.former ?? []), { name: earlier.name, workspace: earlier.workspace }]
        : earlier?.former,
      to: links.length === 0 ? path.dirname(target) : undefined,
      quotes: mined?.quotes,
      olderRuns: earlier?.workspace === workspace.folder ? earlier.olderRuns : runsIn(workspace.folder),
    };
  });
  // The draft comes last, so that one that is there has its cases.
  if (mined) writePrivate(minedCasesFile(workspace.folder), mined.cases);
  replaceFolder(
    folder,
    skillFiles(skill).map(({ path: file, bytes }) => ({ path: file, content: Buffer.from(bytes), executable: false })),
  );
}

export async function assessDraft(
  context: Context,
  site: Site,
  status: Draft['status'],
  notes: string[],
): Promise<Draft> {
  const { state, verdict } = proofOf(site.workspace, site.folder, digestSkill(site.folder).digest);
  const lastEval =
    verdict &&
    `Its last eval ${verdict.evidence === 'fake-pipeline' ? 'used a scripted model, which proves nothing' : `said: ${verdict.details.reason}`}`;
  return {
    site,
    status,
    proof: state === 'proven' ? 'proven' : 'drafted',
    score: (await scoreSkill(context, site.folder)).overall,
    findings: await lintFolder(context, site.folder),
    notes: [...notes, ...(lastEval ? [lastEval.replace(/\.?$/, '.')] : [])],
  };
}

export function plannedDraft(site: Site, skill: NewSkill, notes: string[]): Draft {
  return { site, status: 'planned', proof: 'drafted', text: skillFiles(skill)[0]?.bytes, findings: [], notes };
}
