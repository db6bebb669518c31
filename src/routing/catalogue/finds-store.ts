import type { Library } from '../../library/library.js';
import type { Context } from '../../store/context.js';
import { hashName, hashText } from '../../text/hash.js';
import { storeSideIndex } from '../index/side-store.js';
import { shelfNames } from '../map/folder.js';
import type { Addition } from '../ranker/segment-builder.js';
import { loadCatalogue } from './catalogue.js';
import type { CatalogueEntry } from './entry.js';
import { findsName } from './finds.js';
import { installedTest } from './installed.js';

export function additionOf(entry: CatalogueEntry): Addition<CatalogueEntry> {
  const { name, description, tags = [], skills = [] } = entry;
  // The ranker takes equal texts for copies, and two projects may well describe themselves alike.
  const body = `${description}\n${hashName(entry.url + name)}`;
  return { item: entry, document: { name, description, triggers: [...tags, ...skills], body } };
}

/** Stores what `catalogueFind` reads: the catalogue, less what this library has. */
export function storeFinds(context: Context, library: Library): Promise<void> {
  const isInstalled = installedTest(context, library);
  const entries = loadCatalogue(context, library.survey.settings).entries.filter((entry) => !isInstalled(entry));
  const basis = hashText(JSON.stringify(entries));
  return storeSideIndex(context, findsName(shelfNames(library)), basis, () => entries.map(additionOf));
}
