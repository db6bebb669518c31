import { readHtml } from './html.js';
import { type Package, resolvePart } from './package.js';
import { damaged, type Section } from './section.js';

const ENCRYPTION = 'META-INF/encryption.xml';

/** The chapters in reading order, and after them any page that the book's own order leaves out. */
function chaptersOf(book: Package): Set<string> {
  const spine = book.partsLike(/\.opf$/i).flatMap((index) => {
    const items = new Map(book.elements(index, 'item').map(({ id, href = '' }) => [id, resolvePart(index, href)]));
    return book.elements(index, 'itemref').flatMap(({ idref }) => items.get(idref) ?? []);
  });
  return new Set([...spine, ...book.partsLike(/\.x?html?$/i)]);
}

export function* readEpub(book: Package): Generator<Section> {
  const chapters = chaptersOf(book);
  const locked = book.has(ENCRYPTION) ? book.elements(ENCRYPTION, 'CipherReference') : [];
  if (locked.some(({ URI = '' }) => chapters.has(resolvePart('', URI)))) throw damaged(book.name, 'is locked by DRM');
  if (chapters.size === 0) throw damaged(book.name, 'has no chapters');
  for (const member of chapters)
    for (const section of readHtml(book.read(member), book.name)) yield { ...section, member };
}
