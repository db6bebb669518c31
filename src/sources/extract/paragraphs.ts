// The text of a part of a Word or PowerPoint file. The two name their elements alike.
import { Equations } from './equations.js';
import type { Package, XmlVisitor } from './package.js';
import { levelIn, Runs, type Shift } from './raised.js';

const SPACING = new Map(Object.entries({ tab: '\t', br: ' ', cr: ' ', txbxContent: ' ', noBreakHyphen: '-' }));
/** The copy of a text box for old readers, what was deleted or moved away, former formatting, and the places of tab stops. */
const UNSEEN = new Set(['Fallback', 'del', 'moveFrom', 'rPrChange', 'sdtPr', 'tabs', 'tabLst']);
/** The font Symbol, from its code 0x41, 0x61 and 0xa3 on. */
const SYMBOLS: [first: number, signs: string][] = [
  [0x41, 'ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ'],
  [0x61, 'αβχδεφγηιϕκλμνοπθρστυϖωξψζ'],
  [0xa3, '≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈'],
];

function symbolOf(font: string | undefined, hex = ''): string {
  const code = Number.parseInt(hex, 16) & 0xff;
  const known = font === 'Symbol' && SYMBOLS.map(([first, signs]) => signs[code - first]).find(Boolean);
  return known || '\ufffd';
}

interface Extras {
  /** The level that each style gives to a run. */
  styles?: Map<string | undefined, Shift>;
  /** Sees the part in the same pass. */
  also?: XmlVisitor;
}

/** A line for each paragraph, and for each row of a table, with a tab after each cell. */
export function paragraphsOf(document: Package, part: string, { styles, also }: Extras = {}): string {
  const runs = new Runs();
  let [cellDepth, unseenDepth] = [0, 0];
  let level: Shift = 'back';
  let isParted = false;
  const add = (words: string | undefined): void => {
    if (!words || unseenDepth > 0) return;
    const gap = isParted && !/\s/.test(runs.end.slice(-1) + words[0]) ? ' ' : '';
    runs.add(gap + words, level);
    isParted = false;
  };
  const equations = new Equations();
  document.visit(part, {
    open(tag, attributes) {
      also?.open?.(tag, attributes);
      add(SPACING.get(tag));
      add(equations.enter(tag, attributes));
      if (UNSEEN.has(tag)) unseenDepth++;
      else if (tag === 'tc') cellDepth++;
      else if (unseenDepth > 0) return;
      else if (tag === 'r') level = 'back';
      else if (tag === 'sym') add(symbolOf(attributes['w:font'], attributes['w:char']));
      // A note's mark has no text of its own, yet it parts the figures on its two sides.
      else if (tag === 'footnoteReference' || tag === 'endnoteReference') runs.add('', 'sup');
      else level = (tag === 'rStyle' ? styles?.get(attributes['w:val']) : levelIn(tag, attributes)) ?? level;
    },
    text(words, tag) {
      also?.text?.(words, tag);
      if (tag === 't' || tag === 'text') add(words.replace(/[\r\n]/g, ' '));
    },
    close(tag) {
      also?.close?.(tag);
      add(equations.leave(tag));
      if (UNSEEN.has(tag)) unseenDepth--;
      else if (tag === 'tc' && --cellDepth === 0) add('\t');
      else if ((tag === 'p' || tag === 'tr' || tag === 'text') && cellDepth === 0) add('\n');
      else isParted ||= tag === 'p';
    },
  });
  return runs.text;
}
