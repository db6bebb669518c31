import path from 'node:path';
import type { Package, XmlVisitor } from './package.js';
import { paragraphsOf } from './paragraphs.js';
import { levelIn, type Shift } from './raised.js';
import { damaged, type Section } from './section.js';

const WORD_STYLES = 'word/styles.xml';
/** Missing points are kept as tabs, so that a value stays with its category, up to so many in a row. */
const MAX_GAP = 100;

/** Its titles, and then a line for each series with its name, its categories and its values. */
function chartText(document: Package, part: string): string {
  let series = '';
  let nextPoint = 0;
  const also: XmlVisitor = {
    open(tag, { idx }) {
      if (tag === 'ptCount' || tag === 'lvl') nextPoint = 0;
      if (tag !== 'pt') return;
      series += '\t'.repeat(Math.max(0, Math.min(Number(idx) - nextPoint, MAX_GAP)));
      nextPoint = Number(idx) + 1;
    },
    text(words, tag) {
      if (tag === 'v') series += words;
    },
    close(tag) {
      if (tag === 'v' || tag === 'ser') series += tag === 'v' ? '\t' : '\n';
    },
  };
  const titles = paragraphsOf(document, part, { also });
  return titles + series;
}

/** What can hang on a part, by the type of its relation. */
const ATTACHED = {
  notesSlide: ['notes', paragraphsOf],
  comments: ['comments', paragraphsOf],
  diagramData: ['diagram', paragraphsOf],
  chart: ['chart', chartText],
} as const;

type Attached = keyof typeof ATTACHED;

export const FIGURES: readonly Attached[] = ['diagramData', 'chart'];

/** Each type is one section, as a locator could not tell two charts apart. */
export function* attachedTo(document: Package, part: string, types: readonly Attached[]): Generator<Section> {
  // A deck that lacks a slide's notes is reported as damaged.
  const relations = [...document.relations(part).values()].filter(
    (one) => one.type === 'notesSlide' || document.has(one.part),
  );
  for (const type of types) {
    const [name, textOf] = ATTACHED[type];
    const texts = relations.flatMap((one) => (one.type === type ? textOf(document, one.part) : []));
    if (texts.length > 0) yield { part: name, text: texts.join('\n') };
  }
}

function levelsOfStyles(document: Package): Map<string | undefined, Shift> {
  const levels = new Map<string | undefined, Shift>();
  let style: string | undefined;
  if (!document.has(WORD_STYLES)) return levels;
  document.visit(WORD_STYLES, {
    open(tag, attributes) {
      if (tag === 'style') style = attributes['w:styleId'];
      const level = tag === 'basedOn' ? levels.get(attributes['w:val']) : levelIn(tag, attributes);
      if (level) levels.set(style, level);
    },
  });
  return levels;
}

export function* readWord(document: Package): Generator<Section> {
  const [body = 'word/document.xml'] = document.partsLike(/^word\/document\d*\.xml$/);
  const styles = levelsOfStyles(document);
  yield { text: paragraphsOf(document, body, { styles }) };
  for (const part of document.partsLike(/^word\/(?:footnotes|endnotes|comments|header\d*|footer\d*)\.xml$/))
    yield { part: path.posix.basename(part, '.xml'), text: paragraphsOf(document, part, { styles }) };
  yield* attachedTo(document, body, FIGURES);
}

export function* readSlides(deck: Package): Generator<Section> {
  const index = 'ppt/presentation.xml';
  const listed = deck.has(index) ? deck.listed(index, 'sldId').map(({ part }) => part) : [];
  const slides = listed.length > 0 ? listed : deck.partsLike(/^ppt\/slides\/[^/]+\.xml$/);
  if (slides.length === 0 && !deck.has(index)) throw damaged(deck.name, 'has no slides');
  for (const [place, slide] of slides.entries()) {
    const page = place + 1;
    yield { page, text: paragraphsOf(deck, slide) };
    for (const section of attachedTo(deck, slide, ['notesSlide', 'comments', ...FIGURES])) yield { page, ...section };
  }
}
