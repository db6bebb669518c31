import fc from 'fast-check';
import { expect, test } from 'vitest';
import { localLinks, parsedLinks } from '../../src/lint/links.ts';
import { Page } from '../../src/lint/page.ts';

const STARTS = ['', '', '', '', ' ', '  ', '    ', '- ', '1. ', '  - ', '> ', '# ', '| ', '\t'];
const PIECES = [
  ...['[a](one.md)', '[b](two.md)', '![c](3.png)', '[`d`](four.md#x)', '[e](https://e.example)', '[f](<g h.md>)'],
  ...['', '', 'word ', '`', '`x`', '```', '```sh', '````', '~~~', '[', '](five.md)', '\\', '---', '==='],
  ...['<div>', '<!--', '-->', '<pre>', '[r]', '[r]: six.md', '[s]: https://s.example', '[s]'],
];

test('the short cuts find the links that the parser finds in the whole page', () => {
  const line = fc.tuple(fc.constantFrom(...STARTS), fc.array(fc.constantFrom(...PIECES), { maxLength: 2 }));
  const property = fc.property(fc.array(fc.oneof(line, line, fc.constant(['', []])), { maxLength: 8 }), (lines) => {
    const text = lines.map(([start, pieces]) => `${start}${pieces.join('')}\n`).join('');
    const targets = (links) => links.map(({ target }) => target);
    expect(targets(localLinks(new Page('', text)))).toEqual(targets(parsedLinks(new Page('', text), 0, text.length)));
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 4000) });
});
