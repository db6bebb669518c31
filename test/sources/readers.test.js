import { expect, test } from 'vitest';
import { readZip } from '../../src/files/zip.ts';
import { readHtml } from '../../src/sources/extract/html.ts';
import { readSlides, readWord } from '../../src/sources/extract/office.ts';
import { Package } from '../../src/sources/extract/package.ts';
import { readPdf } from '../../src/sources/extract/pdf.ts';
import { readSheets } from '../../src/sources/extract/sheets.ts';
import { readPlainText } from '../../src/sources/extract/text.ts';
import { drawing, pdfOfStreams, relations } from '../support/documents.js';
import { zipOf } from '../support/zip.js';

const sectionsOf = async (read, parts) => [...read(new Package('file', await readZip(zipOf(parts), 'file')))];
const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (...runs) => `<w:p>${runs.join('')}</w:p>`;
const RAISED = '<w:vertAlign w:val="superscript"/>';

test.each([
  [
    'dose 10^3μg',
    paragraph(run('dose 10'), run('3', RAISED), '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>'),
  ],
  ['101_2', paragraph(run('101'), run('2', '<w:position w:val="-8"/>'))],
  ['15', paragraph(run('1'), run('5', '<w:position w:val="1"/>'))],
  ['in 1999.^4', paragraph(run('in 1999.'), run('4', RAISED))],
  ['1999 5', paragraph(run('1999'), '<w:r><w:footnoteReference w:id="2"/></w:r>', run('5'))],
  [
    '$500 a month',
    paragraph(
      run('$'),
      `<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>${run('500')}</w:sdtContent></w:sdt>`,
      run(' a month'),
    ),
  ],
  ['1234', paragraph(run('12'), '<w:del><w:r><w:br/></w:r></w:del>', run('34'))],
  ['103', paragraph(run('10'), run('3', `<w:rPrChange><w:rPr>${RAISED}</w:rPr></w:rPrChange>`))],
  ['10^12 5', paragraph(run('10'), run('1', RAISED), run('2', RAISED), run('5'))],
  ['H2O', paragraph(run('H'), run('2', '<w:vertAlign w:val="subscript"/>'), run('O'))],
  ['(1)/(2)', paragraph(`<m:f><m:num>${run('1')}</m:num><m:den>${run('2')}</m:den></m:f>`)],
  ['2 3√(8)', paragraph(run('2'), `<m:rad><m:deg>${run('3')}</m:deg><m:e>${run('8')}</m:e></m:rad>`)],
  [
    '|-5|(1 2)',
    paragraph(
      `<m:d><m:dPr><m:begChr m:val="|"/><m:endChr m:val="|"/></m:dPr><m:e>${run('-5')}</m:e></m:d><m:d><m:e>${run('1')}</m:e><m:e>${run('2')}</m:e></m:d>`,
    ),
  ],
  ['stays', paragraph('<w:tabs><w:tab/></w:tabs>', `<w:moveFrom>${run('gone')}</w:moveFrom>`, run('stays'))],
  ['outer boxed', paragraph(run('outer'), `<w:txbxContent>${run('boxed')}</w:txbxContent>`)],
  [
    'one two\t\tthree\t',
    `<w:tr><w:tc>${paragraph(run('one'))}${paragraph(run('two'))}</w:tc><w:tc><w:p/></w:tc><w:tc>${paragraph(run('three'))}</w:tc></w:tr>`,
  ],
])('Word gives the line %j', async (line, xml) => {
  expect(await sectionsOf(readWord, { 'word/document.xml': xml })).toEqual([{ text: `${line}\n` }]);
});

test("Word's styles raise a figure too", async () => {
  const parts = {
    'word/styles.xml': `<w:style w:styleId="Up"><w:rPr>${RAISED}</w:rPr></w:style><w:style w:styleId="Power"><w:basedOn w:val="Up"/></w:style>`,
    'word/document.xml': paragraph(run('10'), run('4', '<w:rStyle w:val="Power"/>')),
  };
  expect(await sectionsOf(readWord, parts)).toEqual([{ text: '10^4\n' }]);
});

test('a page makes no new figure of raised, struck or deleted text', () => {
  const [{ text }] = readHtml(
    Buffer.from('Limit <del>500</del><ins>800</ins>, <s>5</s>8, 10<sup>&minus;3</sup>, H<sub>2</sub>O, 5.<sup>1</sup>'),
    'a',
  );
  expect(text.replace(/ +/g, ' ')).toBe('Limit 800, 5 8, 10^−3, H2O, 5.^1');
});

test("a slide's chart is read", async () => {
  const parts = {
    'ppt/slides/a.xml': '<a:p><a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>3</a:t></a:r></a:p>',
    'ppt/slides/_rels/a.xml.rels': relations(['chart', '../charts/a.xml']),
    'ppt/charts/a.xml': '<a:p><a:t>Catch</a:t></a:p><c:ser><c:v>cod</c:v><c:v>12</c:v></c:ser>',
  };
  expect(await sectionsOf(readSlides, parts)).toEqual([
    { page: 1, text: '10^3\n' },
    { page: 1, part: 'chart', text: 'Catch\ncod\t12\t\n' },
  ]);
});

test("a slide's comments are read, and a chart keeps the place of a missing value", async () => {
  const parts = {
    'ppt/slides/a.xml': '<p:sld/>',
    'ppt/slides/_rels/a.xml.rels': relations(['chart', '../chart.xml'], ['comments', '../comments.xml']),
    'ppt/comments.xml': '<p:cm><p:text>Too dark</p:text></p:cm><p:cm><p:text>Agreed</p:text></p:cm>',
    'ppt/chart.xml': '<c:ser><c:pt idx="0"><c:v>3</c:v></c:pt><c:pt idx="2"><c:v>9</c:v></c:pt></c:ser>',
  };
  expect((await sectionsOf(readSlides, parts)).slice(1)).toEqual([
    { page: 1, part: 'comments', text: 'Too dark\nAgreed\n' },
    { page: 1, part: 'chart', text: '3\t\t9\t\n' },
  ]);
});

test("a sheet's raised figures, escapes, text boxes and charts are read", async () => {
  const power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r>';
  const parts = {
    'xl/sharedStrings.xml': `<si>${power}</si><si><t>one_x000D_\ntwo _x005F_x0041_</t></si>`,
    'xl/worksheets/a.xml': `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is>${power}</is></c></row>`,
    'xl/worksheets/_rels/a.xml.rels': relations(['comments', '../comments.xml'], ['drawing', '../drawing.xml']),
    'xl/comments.xml': `<comment ref="A1"><text>${power}</text></comment>`,
    'xl/drawing.xml': '<a:p><a:t>Draft</a:t></a:p>',
    'xl/_rels/drawing.xml.rels': relations(['chart', 'chart.xml']),
    'xl/chart.xml': '<a:p><a:t>Catch</a:t></a:p>',
  };
  expect(await sectionsOf(readSheets, parts)).toEqual([
    { part: 'a', text: '10^3\tone two _x0041_\t10^3' },
    { part: 'a: comments', text: 'A1\t10^3' },
    { part: 'a: text boxes', text: 'Draft\n' },
    { part: 'a: chart', text: 'Catch\n' },
  ]);
});

test.each([
  ['[$-409]hh:mm', 45322.5, '12:00:00'],
  ['[hh]:mm', -0.25, '-06:00:00'],
  ['[mm]', 0.0625, '01:30:00'],
  ['mmmm', 45322, '2024-01-31'],
  ['0;[Red]0', 7, '7'],
])('a cell of the format %s that holds %d gives %s', async (code, value, text) => {
  const parts = {
    'xl/styles.xml': `<numFmt numFmtId="164" formatCode="${code}"/><cellXfs><xf numFmtId="164"/></cellXfs>`,
    'xl/worksheets/a.xml': `<row><c><v>${value}</v></c></row>`,
  };
  expect(await sectionsOf(readSheets, parts)).toEqual([{ part: 'a', text }]);
});

test("a sheet's times, durations and comments are read", async () => {
  const parts = {
    'xl/styles.xml':
      '<numFmt numFmtId="164" formatCode="[h]:mm"/><numFmt numFmtId="165" formatCode="0.00_C_H_F"/><cellXfs><xf numFmtId="20"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>',
    'xl/worksheets/a.xml':
      '<row r="1"><c s="0"><v>0.395833333333333</v></c><c s="1"><v>1.5</v></c><c s="2"><v>1250.5</v></c><c s="0"><v>0.00011088</v></c></row>',
    'xl/worksheets/_rels/a.xml.rels': relations(['comments', '../comments1.xml']),
    'xl/comments1.xml': '<comment ref="B1"><t>too\nlong</t></comment><comment ref="C2"><t>fine</t></comment>',
  };
  expect(await sectionsOf(readSheets, parts)).toEqual([
    { part: 'a', text: '09:30:00\t36:00:00\t1250.5\t00:00:09.58' },
    { part: 'a: comments', text: 'B1\ttoo long\nC2\tfine' },
  ]);
});

const shifted = (text, rise = 7) => `/F1 12 Tf ${rise} Ts (${text}) Tj /F1 20 Tf 0 Ts`;

test.each([
  ['dose 10^3 mg', `(dose 10) Tj ${shifted('3')} ( mg) Tj`],
  ['10^-12 5', `(10) Tj ${shifted('-12')} (5) Tj`],
  ['in 1999.^4', `(in 1999.) Tj ${shifted('4')}`],
  ['101_2 H2O', `(101) Tj ${shifted('2', -4)} ( H) Tj ${shifted('2', -4)} (O) Tj`],
  ['1 2000', `${shifted('1')} (2000) Tj`],
  ['turned 10^3', `0 0.5 -0.5 0 300 300 Tm (turned 10) Tj ${shifted('3')}`],
  ['1.5 12\n34', '(1.5 1) Tj (2) Tj 0 -20 Td (34) Tj'],
])('a PDF gives the text %j', async (text, commands) => {
  const sections = [];
  for await (const section of readPdf(pdfOfStreams([`BT /F1 20 Tf 40 700 Td ${commands} ET`]), 'a'))
    sections.push(section);
  expect(sections).toMatchObject([{ text }]);
});

test("a PDF's notes and filled fields are read, however long", async () => {
  const long = 'tide '.repeat(200).trim();
  const annotations = `<</Subtype/Text/Contents(${long})>><</Subtype/Widget/T(Port)/V(Dover)>><</Subtype/Widget/T(Empty)>>`;
  const sections = [];
  for await (const section of readPdf(pdfOfStreams([drawing('A form')], annotations), 'a')) sections.push(section);
  expect(sections).toMatchObject([{ text: 'A form' }, { page: 1, part: 'notes', text: `${long}\nPort: Dover` }]);
});

test.each([
  [
    '员工请假必须提前申请。\n'.repeat(50).concat('caf\ufffd'),
    Buffer.concat([Buffer.from('员工请假必须提前申请。\n'.repeat(50)), Buffer.from('caf\xe9', 'latin1')]),
  ],
  ['用户可以修改文字 \ufffd', Buffer.concat([Buffer.from('用户可以修改文字 '), Buffer.from([0xe9])])],
  ['It\ufffds a café.', Buffer.concat([Buffer.from('It\x92s', 'latin1'), Buffer.from(' a café.')])],
  ['7,12 µm', Buffer.from('7,12 µm', 'latin1')],
  ['姓名,部门\n张三,采购', Buffer.from('d0d5c3fb2cb2bfc3c50d0ad5c5c8fd2cb2c9b9ba', 'hex')],
  [
    'The café opens at nine, and the Größe is on the menu.',
    Buffer.from('The café opens at nine, and the Größe is on the menu.', 'latin1'),
  ],
])('text in another encoding, or with a stray byte, reads as it was written: %#', (text, bytes) => {
  expect([...readPlainText(bytes)][0].text).toBe(text);
});

test.each([
  ['Big5', 'a4a3afe0b8d1aa52204845414420b4a3a5e6'],
  ['GBK', '69642c7365780a312cc4d00a322cc5ae0a'],
  ['Shift-JIS', '288bf38d7382c58f4997b9293a'],
])('a few words in %s, which fit other encodings too, are named and not guessed at', (_, hex) => {
  const bytes = Buffer.from(hex, 'hex');
  for (const read of [readPlainText, readHtml]) expect(() => [...read(bytes, 'memo')]).toThrow('memo is not UTF-8');
});

test('an encoding that has no decoder is no error', () => {
  const wide = Buffer.from(Uint32Array.from('\ufefftide é'.repeat(9), (letter) => letter.codePointAt(0)).buffer);
  expect([...readPlainText(wide)]).toHaveLength(1);
});
