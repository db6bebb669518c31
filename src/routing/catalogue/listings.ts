// The two JSON listings: a plugin marketplace and a well-known index. An entry that is wrong is passed over.
import path from 'node:path';
import { itemsAt, stringsAt, valueAt } from '../../files/data.js';
import type { CatalogueEntry } from './entry.js';
import { isPlainName, plainUrl, repositoryOf, repositoryUrl } from './naming.js';

/** `address` is where the listing was read. */
type Reader = (listing: unknown, address: string, facts: Pick<CatalogueEntry, 'source' | 'date'>) => CatalogueEntry[];

const INDEX_SCHEMA = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json';

const textAt = (data: unknown, ...keys: string[]): string | undefined => stringsAt(data, ...keys)[0];

export const readMarketplace: Reader = (listing, address, facts) => {
  const market = valueAt(listing, 'name');
  const home = repositoryOf(address);
  const location = home ?? plainUrl(address);
  if (!isPlainName(market) || !location) return [];
  const plugins = itemsAt(listing, 'plugins');
  return plugins.flatMap((plugin): CatalogueEntry[] => {
    const name = valueAt(plugin, 'name');
    if (!isPlainName(name)) return [];
    const own = repositoryOf(textAt(plugin, 'source', 'repo') ?? textAt(plugin, 'source', 'url'));
    const repository = own ?? home;
    const isPart = own ? textAt(plugin, 'source', 'path') !== undefined : plugins.length > 1;
    const page = plainUrl(textAt(plugin, 'homepage')) ?? plainUrl(textAt(plugin, 'repository'));
    return [
      {
        name,
        kind: 'plugin',
        description: textAt(plugin, 'description') ?? '',
        tags: ['keywords', 'tags', 'category'].flatMap((key) => stringsAt(plugin, key)),
        url: repository ? repositoryUrl(repository) : (page ?? location),
        repository,
        isWhole: !isPart,
        skills: stringsAt(plugin, 'skills')
          .map((folder) => path.posix.basename(folder))
          .filter((skill) => isPlainName(skill) && skill !== 'skills'),
        install: `claude plugin marketplace add ${location} && claude plugin install ${name}@${market}`,
        ...facts,
      },
    ];
  });
};

export const readWellKnown: Reader = (listing, address, facts) => {
  const site = plainUrl(address.replace(/\/\.well-known\/.*/, '/'));
  if (!site || ![undefined, INDEX_SCHEMA].includes(valueAt(listing, '$schema') as string)) return [];
  return itemsAt(listing, 'skills').flatMap((skill): CatalogueEntry[] => {
    const [name, description] = [valueAt(skill, 'name'), textAt(skill, 'description')];
    if (!isPlainName(name) || !description) return [];
    const file = textAt(skill, 'url') ?? `${name}/SKILL.md`;
    const url = (URL.canParse(file, address) && plainUrl(new URL(file, address).href)) || site;
    const install = `npx skills add ${site.replace(/\/$/, '')} --skill ${name}`;
    return [{ name, kind: 'skill', description, url, install, ...facts }];
  });
};
