// Finds what a card rests on.

import { presentHash } from '../../files/present-hash.js';
import { readCorpus, readCorpusIfAny } from '../../sources/corpus/database.js';
import { excerptText } from '../../sources/corpus/excerpt.js';
import { passageOfHit, passagesOfContent } from '../../sources/corpus/stored.js';
import type { Passage } from '../../sources/extract/passages.js';
import { unsupported } from '../../sources/extract/section.js';
import { describeLocator, type Locator, locate } from '../../sources/locator.js';
import { isUrl } from '../../sources/portable.js';
import { contentOf, findSource } from '../../sources/registry.js';
import { existingPath } from '../../sources/walk.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { refusal } from '../../store/refusal.js';
import { redact } from '../../text/redact.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Trace } from './card.js';
import { findQuotation, textAt } from './quotation.js';

/** A corpus hit, or a file or URL with a quotation, a place or both. */
export interface Citation extends Partial<Locator> {
  hit?: string;
  source?: string;
  quote?: string;
}

/** The file's text as it is now: from the corpus if that holds this content, and otherwise read afresh. */
export async function readSource(
  context: Context,
  workspace: Workspace,
  file: string,
): Promise<{ sha256: string; passages: Passage[] }> {
  const { Extraction } = await import('../../sources/extract/extraction.js');
  const extraction = new Extraction(context, workspace);
  const { format, ...identity } = extraction.identify(file);
  if (!format) throw unsupported(file);
  const { sha256, policy } = identity;
  const stored = readCorpusIfAny(workspace, (database) => passagesOfContent(database, sha256, policy));
  if (stored) return { sha256, passages: stored };
  const passages: Passage[] = [];
  const ending = await extraction
    .extract({ ...identity, format }, (some) => passages.push(...some))
    .finally(() => extraction.close());
  if (ending.kind === 'trouble') throw new SkillwrightError(ending.trouble);
  return { sha256, passages };
}

function traceHit(workspace: Workspace, hit: string, quote?: string): Trace {
  const found = readCorpus(workspace, (database) => ({ ...passageOfHit(database, hit.replace(/[[\]]/g, '')) }));
  const { passage, start = 0, end = 0 } = found;
  const file = passage?.files.find(({ path }) => presentHash(path) === passage.sha256);
  if (!passage || !file) {
    throw new SkillwrightError({
      code: passage ? 'stale_hit' : 'hit_not_found',
      message: passage ? `${passage.files[0].path} has changed since it was indexed.` : `The corpus has no hit ${hit}.`,
      hint: 'Run `skillwright corpus build`, and then the query again.',
    });
  }
  const origin = { source: file.path, url: file.url ?? undefined, sha256: passage.sha256 };
  if (quote === undefined)
    return { ...origin, locator: locate(passage, start, end), quote: excerptText(passage.text, [start, end]) };
  const locator = findQuotation([passage], quote);
  return {
    ...origin,
    quote,
    locator,
    untraceable: locator ? undefined : "The quotation is not in that hit's passage.",
  };
}

async function traceSource(context: Context, workspace: Workspace, typed: string, given: Citation): Promise<Trace> {
  const known = findSource(context, workspace, typed);
  const source = known ? contentOf(workspace, known) : isUrl(typed) ? undefined : existingPath(context, typed);
  if (source === undefined) {
    const untraceable =
      'A bare URL is only a locator. Take a snapshot with `skillwright source add URL --allow network`.';
    return { source: known?.location ?? redact(typed), quote: given.quote, untraceable };
  }
  const { sha256, passages } = await readSource(context, workspace, source);
  const origin = { source, url: known?.snapshot?.finalUrl, sha256 };
  if (given.quote === undefined && !given.line && !given.page)
    return { ...origin, untraceable: 'It names no place in the source: give --quote, --line or --page.' };
  const quote = given.quote ?? textAt(passages, given);
  if (quote === undefined)
    return { ...origin, untraceable: `${describeLocator(given)} is not one place with text in the source.` };
  const locator = findQuotation(passages, quote, given);
  if (locator) return { ...origin, quote, locator };
  const elsewhere = findQuotation(passages, quote);
  const where = elsewhere ? `at ${describeLocator(elsewhere)}, not at ${describeLocator(given)}` : 'not in the source';
  return { ...origin, quote, untraceable: `The quotation is ${where}.` };
}

export async function trace(context: Context, workspace: Workspace, citation: Citation): Promise<Trace> {
  const { hit, source, quote } = citation;
  if (hit !== undefined && source === undefined) return traceHit(workspace, hit, quote);
  if (source !== undefined && hit === undefined) return traceSource(context, workspace, source, citation);
  throw refusal(
    'usage',
    'Give either --hit or --source.',
    'Each hit of `skillwright corpus query` begins with its id.',
  );
}
