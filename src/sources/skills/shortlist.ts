import path from 'node:path';
import { appendEvents } from '../../ledger/append.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import { rounded } from '../../text/tally.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import { sourceId } from '../registry.js';
import { existingPath } from '../walk.js';
import { type Catalogue, type ScanLimits, scanCatalogue } from './catalogue.js';
import { choose, type OverflowReason } from './choose.js';
import { SHORTLIST_DEFAULTS } from './defaults.js';
import { type Facet, type Fused, fuseFacets, SERVES } from './fuse.js';
import { checkReferences } from './references.js';
import { keepShortlist, type Shortlist } from './saved.js';

export interface ShortlistOptions extends Partial<ScanLimits> {
  limit?: number;
  perFamily?: number;
  /** Where to keep the result, for decisions. Without one, nothing is written. */
  workspace?: Workspace;
}

/** The best match from which a skill that has no place still calls for a decision. */
const STRONG = 0.85;
const DESCRIPTION_LENGTH = 300;
const MAX_REASONS = 10;

const shown = (score: number): number => rounded(score, 3);

function entryOf(context: Context, { skill, score, parts, matches }: Fused): Shortlist['shortlist'][number] {
  const served = matches.filter((match, place) => place === 0 || match.score >= SERVES).slice(0, MAX_REASONS);
  return {
    ...skill,
    description: shorten(redact(skill.description), DESCRIPTION_LENGTH),
    score: shown(score),
    parts: {
      best: shown(parts.best),
      reciprocalRank: shown(parts.reciprocalRank),
      coverage: shown(parts.coverage),
    },
    reasons: served.map(({ facet, rank, score, why }) => ({ facet, rank, score: shown(score), why: why() })),
    references: checkReferences(context, skill.path),
  };
}

function overflowOf(
  catalogue: Catalogue,
  fused: readonly Fused[],
  reasons: Map<Fused, OverflowReason | undefined>,
): Shortlist['overflow'] {
  const ranked = new Set(fused.map(({ skill }) => skill));
  const rankedContent = new Set(fused.map(({ skill }) => skill.sha256));
  const passedOver = fused.flatMap((one) => {
    const { id, name, path } = one.skill;
    const reason = reasons.get(one);
    return reason
      ? [{ id, name, path, reason, score: shown(one.score), strong: one.parts.best >= STRONG || undefined }]
      : [];
  });
  const others = catalogue.skills.filter((skill) => !ranked.has(skill));
  return [
    ...passedOver,
    ...others.map(
      ({ id, name, path, sha256 }) =>
        ({ id, name, path, reason: rankedContent.has(sha256) ? 'copy' : 'unranked' }) as const,
    ),
    ...catalogue.unread.map(
      ({ path: file }) =>
        ({ id: sourceId(file), name: path.basename(path.dirname(file)), path: file, reason: 'unread' }) as const,
    ),
  ];
}

/** Finds the skills under the roots that are worth borrowing from. Every other skill that it met is in `overflow`. */
export async function shortlistSkills(
  context: Context,
  typedRoots: readonly string[],
  facets: readonly Facet[],
  { workspace, ...given }: ShortlistOptions = {},
): Promise<Shortlist & { diagnostics: Diagnostic[] }> {
  const { limit, perFamily, ...limits } = { ...SHORTLIST_DEFAULTS, ...given };
  if (typedRoots.length === 0) {
    const hint = 'For example: skillwright source skills ~/.claude/skills --query "review a contract"';
    throw new SkillwrightError({ code: 'usage', message: 'No folder of skills was named.', hint });
  }
  const roots = [...new Set(typedRoots.map((typed) => existingPath(context, typed)))];
  const catalogue = scanCatalogue(roots, limits);
  const fused = fuseFacets(catalogue, facets);
  const reasons = choose(fused, limit, perFamily);
  const diagnostics = [...catalogue.unread, ...catalogue.diagnostics];
  const { digest, skills, bytes } = catalogue;
  const found: Shortlist = {
    roots,
    facets: facets.map(({ id, text }) => ({ id, text: redact(text) })),
    catalogue: {
      digest,
      skills: skills.length,
      bytes,
      complete: diagnostics.every(({ code }) => code !== 'scan_limit'),
    },
    shortlist: fused.filter((one) => !reasons.get(one)).map((one) => entryOf(context, one)),
    overflow: overflowOf(catalogue, fused, reasons),
  };
  if (workspace) {
    keepShortlist(context, ensureWorkspace(workspace), found);
    const data = { catalogue: found.catalogue, shortlist: found.shortlist.map(({ id }) => id) };
    await appendEvents(context, workspace.folder, [{ type: 'source.shortlisted', data }]);
  }
  return { ...found, diagnostics };
}
