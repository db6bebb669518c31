import { itemsAt, stringsAt, valueAt } from '../../files/data.js';
import { parseData } from '../../files/parse.js';
import type { Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { forEachTerm } from '../../text/analyser.js';
import { registerOf } from '../../text/everyday.js';
import { forEachTranslation } from '../../text/glossary.js';
import { REDACTED, redact } from '../../text/redact.js';
import { promptEnds } from '../ranker/query.js';
import { dayOf, tidy } from './catalogue.js';
import type { CatalogueEntry } from './entry.js';
import { repositoryOf, repositoryUrl } from './naming.js';
import { pagesFrom } from './pages.js';

/** GitHub takes five operators in a query. */
const MAX_KEYWORDS = 4;
const MAX_PAGES = 3;
const REGISTER_ORDER = ['special', 'life', 'work'];

/** The few words that leave the machine: the least everyday ones, without secrets, paths or addresses. */
function keywordsOf(task: string): string[] {
  let text = redact(promptEnds(task))
    .replaceAll(REDACTED, ' ')
    .replace(/[\w.~:-]*[\\/@][\w.~:\\/@-]*/g, ' ');
  forEachTranslation(text, ({ english }) => {
    text += ` ${english[0]}`;
  });
  const ranks = new Map<string, number>();
  forEachTerm(text, (term, start, end) => {
    const rank = REGISTER_ORDER.indexOf(registerOf(term)) + (term.isIdeographic ? REGISTER_ORDER.length : 0);
    if (registerOf(term) !== 'chat') ranks.set(text.slice(start, end).toLowerCase(), rank);
  });
  return [...ranks]
    .sort((a, b) => a[1] - b[1])
    .map(([word]) => word)
    .slice(0, MAX_KEYWORDS);
}

function entryOf(item: unknown, date: string): CatalogueEntry[] {
  const repository = repositoryOf(stringsAt(item, 'full_name')[0]);
  const stars = valueAt(item, 'stargazers_count');
  if (!repository || valueAt(item, 'archived') === true) return [];
  return [
    tidy({
      name: repository.split('/')[1] as string,
      kind: 'repository',
      description: stringsAt(item, 'description')[0] ?? '',
      tags: stringsAt(item, 'topics'),
      url: repositoryUrl(repository),
      repository,
      isWhole: true,
      stars: typeof stars === 'number' ? stars : undefined,
      install: `npx skills add ${repository}`,
      source: 'GitHub search',
      date,
    }),
  ];
}

/** Repositories that speak of skills and of the task's keywords, to be ranked like any other entries. */
export async function searchGitHub(
  context: Context,
  api: string,
  task: string,
  allow: readonly Permission[],
): Promise<CatalogueEntry[]> {
  const keywords = keywordsOf(task);
  if (keywords.length === 0) return [];
  const query = new URLSearchParams({
    q: `skill ${keywords.join(' OR ')} in:name,description,topics`,
    per_page: '100',
  });
  const token = new URL(api).origin === 'https://api.github.com' && (context.env.GITHUB_TOKEN || context.env.GH_TOKEN);
  const headers = { accept: 'application/vnd.github+json', ...(token && { authorization: `Bearer ${token}` }) };
  const pages: CatalogueEntry[][] = [];
  for await (const { text } of pagesFrom(context, `${api.replace(/\/$/, '')}/search/repositories?${query}`, {
    allow,
    headers,
  })) {
    const items = itemsAt(parseData(text, 'json', "GitHub's answer"), 'items');
    if (pages.push(items.flatMap((item) => entryOf(item, dayOf(context.now())))) === MAX_PAGES) break;
  }
  return pages.flat();
}
