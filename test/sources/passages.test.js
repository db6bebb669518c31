import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mentionFinder, thoroughFinder } from '../../src/sources/corpus/mentions.ts';
import { readHtml } from '../../src/sources/extract/html.ts';
import { passagesOf } from '../../src/sources/extract/passages.ts';
import { readPlainText } from '../../src/sources/extract/text.ts';
import { termsOf } from '../../src/text/analyser.ts';
import { findQuotation } from '../../src/workshop/evidence/quotation.ts';

const madeOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((some) => some.join(''));
const lineOf = (text, word) => text.slice(0, text.indexOf(word)).split(/\r\n?|\n/).length;

test('a quotation is found on its true line, however the text was cut into passages', () => {
  const text = madeOf(['word ', '\n', '\n\n', '。', '数据', '😀', ' '.repeat(90), 'x'.repeat(70)], 300);
  const property = fc.property(text, text, (before, after) => {
    const whole = `${before} first\nsecond ${after}`;
    const passages = [...passagesOf({ text: whole })];
    const line = lineOf(whole, 'first');
    expect(findQuotation(passages, 'first second')).toMatchObject({ line, endLine: line + 1 });
    expect(passages.every((passage) => passage.text.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the quick search for mentions finds just what the analyser does', () => {
  const words =
    'File filing ﬁle Ｆile café cafe\u0301 realise Kaiser analysis ability tries DB k8s xlsx C C++ go Go x2 缓 存 的 カ'.split(
      ' ',
    );
  const property = fc.property(
    madeOf([...words, ...'    \n\n.,_-’，。'], 40),
    fc.nat(),
    fc.nat(),
    (text, ...places) => {
      const all = termsOf(`${text} excel database`);
      const terms = [...new Set(places.map((place) => all[place % all.length]))];
      expect(mentionFinder(terms)(text)).toEqual(thoroughFinder(terms)(text).sort((a, b) => a.start - b.start));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a word of a page keeps the line that it has in the file', () => {
  const pieces = [
    '<p>',
    '</p>',
    '<a\nhref=x>',
    '\r\n',
    '\n',
    'text',
    '&#10;',
    '&amp;',
    '<!--\n-->',
    '<script>\n</script>',
    '<br/>',
  ];
  const property = fc.property(madeOf(pieces, 30), (before) => {
    const html = `${before}<i>needle</i>`;
    const [{ text }] = readHtml(Buffer.from(html), 'a.html');
    expect(lineOf(text, 'needle')).toBe(lineOf(html, 'needle'));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a file of many blocks loses no character and no line', () => {
  const sections = [...readPlainText(Buffer.from('数据 line\r\n'.repeat(200_000)))];
  expect(sections.map(({ text }) => text).join('') === '数据 line\n'.repeat(200_000)).toBe(true);
  expect(sections.at(-1).line + sections.at(-1).text.split('\n').length - 1).toBe(200_001);
});

test.each([
  ['The limit is 5000', 'The limit is 500'],
  ['The limit is 500.5', 'The limit is 500'],
  ['Pay 1,500 yuan', '500 yuan'],
  ['Sizes 10 20', 'Sizes 1020'],
  ['Sizes 1020', 'Sizes 10 20'],
  ['It is illegal to sign', 'legal to sign'],
  ['Das ist unzulässig', 'ssig'],
  ['上限５０００', '上限５００'],
  ['Limit USD1,500', '500'],
  ['上限3万5千元', '上限3万'],
  ['一百零五天', '五天'],
  ['二〇二四年', '二四年'],
  ['上限是三十五天', '上限是三十'],
])('%s does not hold the quotation %s, and a later line may', (text, quote) => {
  expect(findQuotation([{ line: 1, text }], quote)).toBeUndefined();
  expect(findQuotation([{ line: 1, text: `${text}\nSo: ${quote}.` }], quote)).toMatchObject({ line: 2 });
});

test.each([
  ['版本统一2024年发布', '2024年发布'],
  ['统一三个部门', '三个部门'],
  ['jo,30,500,x', '500,x'],
])('%s holds the quotation %s', (text, quote) => {
  expect(findQuotation([{ line: 1, text }], quote)).toMatchObject({ line: 1 });
});
