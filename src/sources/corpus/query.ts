import { estimateTokenCount } from 'tokenx';
import { presentHash } from '../../files/present-hash.js';
import { nearPath } from '../../files/spelling.js';
import { MISSING, stampOf } from '../../files/stamp.js';
import type { Context } from '../../store/context.js';
import type { Database } from '../../store/sqlite.js';
import { forEachTerm } from '../../text/analyser.js';
import { count } from '../../text/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Tokens, tokensOfTerm } from '../extract/terms.js';
import { describeLocator, type Locator, locate } from '../locator.js';
import { readCorpus } from './database.js';
import { excerptOf, excerptText, type Span } from './excerpt.js';
import { type Mention, mentionFinder } from './mentions.js';
import { searchPassages } from './search.js';
import { countQueued, hitId, passageById, type StoredPassage } from './stored.js';

export const QUERY_DEFAULTS = { limit: 8, budget: 2000 };
export const QUERY_LIMITS = { limit: 200, budget: 1_000_000 };

export interface Hit {
  /** For `evidence add --hit`. */
  id: string;
  source: string;
  /** Where the source was fetched from. */
  url?: string;
  /** The other files with the same content. */
  copies: string[];
  sha256: string;
  locator: Locator;
  text: string;
  /** The query's words that its passage has, and their share of all. */
  matched: string[];
  coverage: number;
  /** The file has changed since it was indexed. */
  stale?: true;
  executed?: false;
}

export interface Answer {
  hits: Hit[];
  /** An estimate for the hits as they are printed, headings included. It never passes the budget. */
  tokens: number;
  /** The words that were searched for. */
  terms: string[];
  /** How many hits within the limit did not fit in the budget. */
  omitted: number;
  /** How many files were not searched, because no build has come to them yet. */
  queued: number;
}

/** Each distinct term of the query, with the user's spelling of it. */
type QueryTerms = ReadonlyMap<string, Tokens & { spelling: string }>;

interface Match {
  passage: StoredPassage;
  mentions: Mention[];
  terms: Set<string>;
}

const MAX_QUERY_LENGTH = 2000;
const MAX_TERMS = 32;
/** A tight budget gives fewer hits of this size, sooner than many that are too short to use. */
const USEFUL_TOKENS = 120;
/** What a heading may grow by once the excerpt's lines are known. */
const HEADING_SLACK = 6;

function termsOfQuery(query: string): QueryTerms {
  const terms = new Map<string, Tokens & { spelling: string }>();
  forEachTerm(query.slice(0, MAX_QUERY_LENGTH), (term, start, end) => {
    if (terms.size < MAX_TERMS && !terms.has(term.text))
      terms.set(term.text, { ...tokensOfTerm(term), spelling: query.slice(start, end) });
  });
  return terms;
}

/** The best passages. Of those with the very same text, such as a licence at the top of many files, one is kept. */
function bestMatches(database: Database, terms: QueryTerms, limit: number): Match[] {
  const matches = new Map<string, Match>();
  const mentionsIn = mentionFinder([...terms.keys()]);
  // Twice as many as are needed, since some will be repeats and a later one may have more of the words.
  for (const batch of searchPassages(database, [...terms.values()], 2 * limit)) {
    for (const id of batch) {
      const passage = passageById(database, id);
      if (!passage || matches.has(passage.text)) continue;
      const mentions = mentionsIn(passage.text);
      const match = { passage, mentions, terms: new Set(mentions.map(({ term }) => term)) };
      // Once in thousands of words, the index takes one for another.
      if (mentions.length > 0) matches.set(passage.text, match);
      if (matches.size >= limit && match.terms.size === terms.size) break;
    }
    if (matches.size >= limit) break;
  }
  return [...matches.values()].sort((a, b) => b.terms.size - a.terms.size).slice(0, limit);
}

/** The name to give a passage. After a move, its content is known under its old name too. */
function fileOf({ files, sha256 }: StoredPassage): { chosen: StoredPassage['files'][number]; isStale: boolean } {
  const chosen = files.find((file) => stampOf(file.path) !== MISSING) ?? files[0];
  // A copy or a checkout changes the stamp alone.
  return { chosen, isStale: stampOf(chosen.path) !== chosen.stamp && presentHash(chosen.path) !== sha256 };
}

function hitOf(
  { passage, terms: found, chosen, isStale }: Match & ReturnType<typeof fileOf>,
  span: Span,
  terms: QueryTerms,
): Hit {
  const { path, url, format } = chosen;
  return {
    id: hitId(passage, ...span),
    source: path,
    url: url ?? undefined,
    copies: passage.files.filter((file) => file !== chosen).map((copy) => copy.path),
    sha256: passage.sha256,
    locator: locate(passage, ...span),
    text: excerptText(passage.text, span),
    matched: [...terms].flatMap(([term, { spelling }]) => (found.has(term) ? [spelling] : [])),
    coverage: Math.round((100 * found.size) / terms.size) / 100,
    stale: isStale || undefined,
    executed: format === 'executable' ? false : undefined,
  };
}

/** The line above a hit's text. */
function headingOf(context: Context, { id, source, url, locator, matched, coverage, stale }: Hit): string {
  const notes = [coverage < 1 && `only: ${matched.join(', ')}`, stale && 'changed since the build'].filter(Boolean);
  return [`[${id}] ${url ?? nearPath(context, source)}, ${describeLocator(locator)}`, ...notes].join('; ');
}

/** Searches the corpus. The query is only ever words: nothing in it is search syntax. */
export function queryCorpus(
  context: Context,
  workspace: Workspace,
  query: string,
  { limit = QUERY_DEFAULTS.limit, budget = QUERY_DEFAULTS.budget } = {},
): Answer {
  const terms = termsOfQuery(query);
  const { matches, queued } = readCorpus(workspace, (database) => ({
    matches: bestMatches(database, terms, limit),
    queued: countQueued(database),
  }));
  const headingCost = (hit: Hit): number => estimateTokenCount(headingOf(context, hit));
  const hits: Hit[] = [];
  let left = budget;
  for (const [place, found] of matches.entries()) {
    const match = { ...found, ...fileOf(found.passage) };
    const { passage, mentions } = match;
    const share = Math.min(left, Math.max(USEFUL_TOKENS, Math.floor(left / (matches.length - place))));
    const heading = headingCost(hitOf(match, [0, 1], terms)) + HEADING_SLACK;
    const room = Math.min(left - heading, Math.max(share - heading, USEFUL_TOKENS / 2));
    const excerpt = room >= (place === 0 ? 1 : USEFUL_TOKENS / 4) && excerptOf(passage.text, mentions, room);
    if (!excerpt) break;
    const hit = hitOf(match, excerpt.span, terms);
    const cost = headingCost(hit) + excerpt.used;
    if (cost > left) break;
    hits.push(hit);
    left -= cost;
  }
  return {
    hits,
    tokens: budget - left,
    terms: Array.from(terms.values(), ({ spelling }) => spelling),
    omitted: matches.length - hits.length,
    queued,
  };
}

/** The answer for a person or an agent to read. */
export function describeAnswer(
  context: Context,
  { hits, terms, omitted, queued }: Answer,
  mark = (line: string) => line,
): string {
  if (terms.length === 0) return 'The query has no words to search for; the commonest, such as "the", are not indexed.';
  return [
    ...hits.map((hit) => `${mark(headingOf(context, hit))}\n${hit.text}`),
    hits.length + omitted === 0 && `Nothing in the corpus has any of: ${terms.join(', ')}.`,
    omitted > 0 && `${omitted} ${hits.length > 0 ? 'more' : 'matched, but'} did not fit in the budget.`,
    queued > 0 && `Not searched: ${count(queued, 'queued file')}. Go on with \`skillwright corpus build\`.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
