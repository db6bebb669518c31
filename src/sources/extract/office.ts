import path from 'node:path';
import type { Package } from './package.js';
import { paragraphsOf } from './paragraphs.js';
import { damaged, type Section } from './section.js';

/** Its titles, and then a line for each series with its name, its categories and its values. */
function chartText(document: Package, part: string): string {
  let series = '';
  document.visit(part, {
    text(words, tag) {
      if (tag === 'v') series += words;
    },
    close(tag) {
      if (tag === 'v' || tag === 'ser') series += tag === 'v' ? '\t' : '\n';
    },
  });
  return paragraphsOf(document, part) + series;
}

/** The charts and diagrams that a part shows. Each kind is one section, as a locator could not tell two apart. */
function* figuresOf(document: Package, part: string, page?: number): Generator<Section> {
  const relations = [...document.relations(part).values()];
  for (const [name, wanted, textOf] of [
    ['diagram', 'diagramData', paragraphsOf],
    ['chart', 'chart', chartText],
  ] as const) {
    const texts = relations.flatMap((one) =>
      one.type === wanted && document.has(one.part) ? textOf(document, one.part) : [],
    );
    if (texts.length > 0) yield { page, part: name, text: texts.join('\n') };
  }
}

export function* readWord(document: Package): Generator<Section> {
  const [body = 'word/document.xml'] = document.partsLike(/^word\/document\d*\.xml$/);
  yield { text: paragraphsOf(document, body) };
  for (const part of document.partsLike(/^word\/(?:footnotes|endnotes|comments|header\d*|footer\d*)\.xml$/))
    yield { part: path.posix.basename(part, '.xml'), text: paragraphsOf(document, part) };
  yield* figuresOf(document, body);
}

export function* readSlides(deck: Package): Generator<Section> {
  const index = 'ppt/presentation.xml';
  const listed = deck.has(index) ? deck.listed(index, 'sldId').map(({ part }) => part) : [];
  const slides = listed.length > 0 ? listed : deck.partsLike(/^ppt\/slides\/[^/]+\.xml$/);
  if (slides.length === 0 && !deck.has(index)) throw damaged(deck.name, 'has no slides');
  for (const [place, slide] of slides.entries()) {
    const page = place + 1;
    yield { page, text: paragraphsOf(deck, slide) };
    for (const { type, part } of deck.relations(slide).values())
      if (type === 'notesSlide') yield { page, part: 'notes', text: paragraphsOf(deck, part) };
    yield* figuresOf(deck, slide, page);
  }
}
