import { parseData } from '../../files/parse.js';
import type { Context } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { formatNumber } from '../../text/format.js';
import { dayOf, MAX_ENTRIES, tidy } from './catalogue.js';
import type { CatalogueEntry } from './entry.js';
import { readMarketplace, readWellKnown } from './listings.js';
import { repositoryOf } from './naming.js';
import { type Access, type Page, pagesFrom } from './pages.js';
import { readRanking } from './ranking-table.js';

const MAX_PAGES = 200;
const MARKETPLACE = '.claude-plugin/marketplace.json';

/** The addresses that a source may mean, in the order in which to try them. */
function addressesOf(source: string): string[] {
  const repository = repositoryOf(source);
  const raw = `https://raw.githubusercontent.com/${repository}`;
  const [, file] = /^https:\/\/github\.com\/[^/]+\/[^/]+\/blob\/(.+)/.exec(source) ?? [];
  if (repository && file) return [`${raw}/${file}`];
  if (/\.(?:json|md)(?:[?#]|$)/i.test(source) && source.includes('://')) return [source];
  if (repository) return [`${raw}/HEAD/${MARKETPLACE}`, `${raw}/HEAD/README.md`];
  const site = source.replace(/\/+$/, '');
  const places = ['.well-known/agent-skills/index.json', '.well-known/skills/index.json', MARKETPLACE];
  return [...(source.includes('?') ? [] : places.map((place) => `${site}/${place}`)), source];
}

function entriesIn({ text }: Page, address: string, source: string, date: string): CatalogueEntry[] {
  if (!text.trimStart().startsWith('{')) return readRanking(text, source, date);
  const listing = parseData(text, 'json', source);
  return ('plugins' in listing ? readMarketplace : readWellKnown)(listing, address, { source, date });
}

/** None if there is no such page. */
async function readAddress(context: Context, address: string, source: string, access: Access) {
  let entries: CatalogueEntry[] = [];
  let pages = 0;
  try {
    for await (const page of pagesFrom(context, address, access)) {
      entries = entries.concat(entriesIn(page, address.replace(/[?#].*/, ''), source, dayOf(context.now())));
      if (++pages > MAX_PAGES || entries.length > MAX_ENTRIES) {
        throw new SkillwrightError({
          code: 'source_too_large',
          message: `${source} has more than ${formatNumber(MAX_ENTRIES)} entries or ${MAX_PAGES} pages.`,
          hint: 'Name a smaller source in the setting recommend.sources.',
        });
      }
    }
  } catch (error) {
    if (pages > 0 || explain(error).code !== 'page_not_found') throw error;
  }
  return entries.map(tidy);
}

/** All that a source lists, under the label `source`. It throws rather than give a part or nothing. */
export async function readSource(
  context: Context,
  typed: string,
  source: string,
  access: Access,
): Promise<CatalogueEntry[]> {
  for (const address of addressesOf(typed)) {
    const entries = await readAddress(context, address, source, access);
    if (entries.length > 0) return entries;
  }
  throw new SkillwrightError({
    code: 'empty_source',
    kind: 'problem',
    message: `No ranking, marketplace or well-known index was found at ${source}.`,
    hint: 'Check it in the setting recommend.sources.',
  });
}
