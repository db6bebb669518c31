// The text of a part of a Word or PowerPoint file. The two name their elements alike.
import { Equations } from './equations.js';
import type { Package } from './package.js';
import { markBetween, type Shift } from './raised.js';

const SPACING = new Map(Object.entries({ tab: '\t', br: ' ', cr: ' ', txbxContent: ' ', noBreakHyphen: '-' }));
/** The copy of a text box for old readers, text that was moved away, and the places of tab stops. */
const UNSEEN = new Set(['Fallback', 'moveFrom', 'tabs', 'tabLst']);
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

/** A line for each paragraph, and for each row of a table, with a tab after each cell. */
export function paragraphsOf(document: Package, part: string): string {
  let [text, last] = ['', ''];
  let [cellDepth, unseenDepth] = [0, 0];
  let [level, lastLevel]: [Shift, Shift] = ['back', 'back'];
  let isParted = false;
  const add = (words: string | undefined): void => {
    if (!words || unseenDepth > 0) return;
    const gap = isParted && !/\s/.test(last + words[0]) ? ' ' : '';
    text += (gap || markBetween(last, level === lastLevel ? undefined : level, words)) + words;
    [last, lastLevel, isParted] = [words.slice(-1), level, false];
  };
  const equations = new Equations();
  document.visit(part, {
    open(tag, attributes) {
      add(SPACING.get(tag));
      add(equations.enter(tag, attributes));
      if (UNSEEN.has(tag)) unseenDepth++;
      else if (tag === 'tc') cellDepth++;
      else if (tag === 'r') level = 'back';
      else if (tag === 'sym') add(symbolOf(attributes['w:font'], attributes['w:char']));
      else if (tag === 'vertAlign' || tag === 'rPr') level = levelIn(attributes) ?? level;
    },
    text(words, tag) {
      if (tag === 't') add(words.replace(/[\r\n]/g, ' '));
    },
    close(tag) {
      add(equations.leave(tag));
      if (UNSEEN.has(tag)) unseenDepth--;
      else if (tag === 'tc' && --cellDepth === 0) add('\t');
      else if ((tag === 'p' || tag === 'tr') && cellDepth === 0) add('\n');
      else isParted ||= tag === 'p';
    },
  });
  return text;
}

/** Word names it, and PowerPoint gives the height. */
function levelIn({ 'w:val': name, baseline }: Record<string, string | undefined>): Shift | undefined {
  if (name === 'superscript' || Number(baseline) > 0) return 'sup';
  return name === 'subscript' || Number(baseline) < 0 ? 'sub' : undefined;
}
