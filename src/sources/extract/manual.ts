// Manual pages, in roff with the `man` or `mdoc` macros.
import type { Section } from './section.js';
import { readPlainText } from './text.js';

const REQUEST = /^[.']\s*(\S*)\s*(.*)$/s;
const ARGUMENT = /"((?:[^"]|"")*)"?|(?:\\.|\S)+/g;
const COMMENT = /(?<!\\)\\["#].*/;
const NAME = String.raw`\(..|\[[^\]]{0,64}\]`;
const ESCAPE = new RegExp(
  String.raw`\\(?:\*?(${NAME})|[*fFgkmMnV$][+-]?(?:${NAME}|.)|s[+-]?(?:${NAME}|[1-3]?\d)|[bDhHlLNoSvwxXZ]'[^']{0,256}'|(.|$))`,
  'g',
);

/** The requests that are followed by lines of no text, a definition or a table's layout, and the last such line. */
const UNSEEN_BLOCKS = [
  { request: /^(?:de1?|am1?|ig)$/, end: /^[.']\s*\./ },
  { request: /^T[S&]$/, end: /\.\s*$/ },
];
/** The `man` macros whose arguments are text. Those that change font between arguments put no space there. */
const SPACED = /^(?:TH|S[HSMBY]|[BI]|OP|U[RE]|M[TE])$/;
const ALTERNATING = /^(?:[BIR]{2}|MR)$/;
/** Every `mdoc` macro is a capital and a small letter or two. Those for lists, blocks and spacing have no text. */
const MDOC = /^(?:[A-Z][a-z]{1,2}|[%D][A-Z1])$/;
const MDOC_LAYOUT = /^(?:[BE][dfkl]|Sm|Tg|Sp|V[be])$/;
const MDOC_INLINE =
  /^(?:A[dnopqrc]|B[oqc]|Br[oqc]|C[dm]|D[oqvc]|E[mrv]|F[acnot]|Ic|L[ik]|M[st]|N[mos]|O[opc]|P[aoqcf]|Q[loqc]|S[oqxyc]|T[an]|V[at]|X[orc])$/;

// biome-ignore format: a table
const CHARACTERS = new Map(Object.entries({
  aq: "'", Aq: "'", dq: '"', lq: '“', rq: '”', 'L"': '“', 'R"': '”', oq: '‘', cq: '’', em: '—', '--': '—', en: '–',
  hy: '-', mi: '-', bu: '•', co: '©', rg: '®', tm: '™', ti: '~', ha: '^', ga: '`', rs: '\\', ba: '|', or: '|', at: '@',
  la: '<', ra: '>', '<=': '≤', '>=': '≥', '!=': '≠', '->': '→', '<-': '←', '+-': '±', mu: '×', de: '°', ss: 'ß', 'C+': 'C++',
}));
const ACCENTS = new Map(
  Object.entries({
    "'": '\u0301',
    '`': '\u0300',
    ':': '\u0308',
    '^': '\u0302',
    '~': '\u0303',
    ',': '\u0327',
    o: '\u030a',
  }),
);

function characterNamed(name: string): string {
  const accent = name.length === 2 && ACCENTS.get(name.charAt(0));
  const codes = /^u[\dA-F]{4,5}(?:_[\dA-F]{4})?$/.test(name) ? name.slice(1).split('_') : [];
  const composed = accent
    ? name.charAt(1) + accent
    : String.fromCodePoint(...codes.map((code) => Number.parseInt(code, 16)));
  return CHARACTERS.get(name) ?? composed.normalize();
}

/** Most escapes choose a font, a size or a place to break, and so print nothing. */
function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, name?: string, sign?: string) => {
    if (name) return characterNamed(name.startsWith('(') ? name.slice(1) : name.slice(1, -1));
    if (!sign || '&%:|^/,)cdpruz{}'.includes(sign)) return '';
    return sign === 'e' ? '\\' : '~0t'.includes(sign) ? ' ' : sign;
  });
}

/** `Fl x` is the flag `-x`; the other macros only choose how their words look. */
function mdocText(words: readonly string[]): string {
  const shown = words.filter((word) => !MDOC_INLINE.test(word));
  return shown.join(' ').replace(/\bFl\b ?/g, '-');
}

function textOfRequest(name: string, rest: string): string {
  const words = Array.from(rest.matchAll(ARGUMENT), ([word, quoted]) => quoted?.replaceAll('""', '"') ?? word);
  if (SPACED.test(name)) return words.join(' ');
  if (ALTERNATING.test(name)) return words.join('');
  if (name === 'IP') return words[0] ?? '';
  return MDOC.test(name) && !MDOC_LAYOUT.test(name) ? mdocText(name === 'Fl' ? [name, ...words] : words) : '';
}

/** What a reader of the page sees, near enough. Each word stays on the line that it has in the file. */
export function* readManual(bytes: Buffer, name: string): Generator<Section> {
  let unseenUntil: RegExp | undefined;
  let subject = '';
  const textOf = (line: string): string => {
    const content = line.replace(COMMENT, '');
    if (unseenUntil) {
      if (unseenUntil.test(content)) unseenUntil = undefined;
      return '';
    }
    const [, name, rest = ''] = REQUEST.exec(content) ?? [];
    if (name === undefined) return unescaped(content);
    unseenUntil = UNSEEN_BLOCKS.find(({ request }) => request.test(name))?.end;
    // `Nm` names the page's subject once, and from then on stands for it.
    if (name === 'Nm') subject ||= rest;
    return unescaped(name === 'Nm' && !/^\w/.test(rest) ? subject + rest : textOfRequest(name, rest));
  };
  for (const { text, line } of readPlainText(bytes, name)) yield { text: text.replace(/[^\n]+/g, textOf), line };
}
