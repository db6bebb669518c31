// The smallest documents that are sound in each format.
import { NtExecutable } from 'pe-library';
import { zipOf } from './zip.js';

/** The commands that draw a text on a page of a PDF. */
export const drawing = (text) =>
  `BT /F1 20 Tf 30 TL 40 700 Td ${text
    .split('\n')
    .map((line) => `(${line}) '`)
    .join(' ')} ET`;

/** A PDF with a page for each text. An empty text gives a page with nothing to extract. */
export const pdfOf = (...pages) => pdfOfStreams(pages.map(drawing));

/** A PDF with a page for each stream of commands. Bytes are taken to be deflated. Each page gets the annotations. */
export function pdfOfStreams(pages, annotations = '') {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, place) => `${4 + 2 * place} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((content, place) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Annots[${annotations}]/Resources<</Font<</F1 3 0 R>>>>/Contents ${5 + 2 * place} 0 R>>`,
      `<</Length ${content.length}${Buffer.isBuffer(content) ? '/Filter/FlateDecode' : ''}>>\nstream\n${content.toString('latin1')}\nendstream`,
    ]),
  ];
  let pdf = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [place, object] of objects.entries()) {
    index += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${place + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${pdf}${index}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF\n`,
    'latin1',
  );
}

/** A Windows program with no code, whose one section holds these bytes. */
export function executableOf(data) {
  const program = NtExecutable.createEmpty(false, false);
  const sizes = { virtualSize: data.length, sizeOfRawData: data.length };
  const info = { name: '.rsrc', virtualAddress: 0, pointerToRawData: 0, characteristics: 0x40000040, ...sizes };
  program.setSectionByEntry(2, { info, data: new Uint8Array(data).buffer });
  return Buffer.from(program.generate());
}

export const relations = (...targets) =>
  `<Relationships>${targets.map(([type, target], place) => `<Relationship Id="r${place}" Type="urn:x/${type}" Target="${target}"/>`).join('')}</Relationships>`;
const slide = (text) => `<p:sld><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`;

export const OFFICE = {
  'memo.docx': zipOf({
    'word/document.xml':
      '<w:document><w:p><w:r><w:t>Title</w:t></w:r></w:p><w:p><w:r><w:t>wal</w:t></w:r><w:r><w:t>rus &amp; seal</w:t></w:r><w:del><w:delText>deleted</w:delText></w:del></w:p></w:document>',
  }),
  'deck.pptx': zipOf({
    'ppt/presentation.xml': '<p:presentation><p:sldId id="1" r:id="r1"/><p:sldId id="2" r:id="r0"/></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relations(['slide', 'slides/slide1.xml'], ['slide', '/ppt/slides/slide2.xml']),
    'ppt/slides/slide1.xml': slide('narwhal'),
    'ppt/slides/slide2.xml': slide('Opening'),
    'ppt/slides/_rels/slide2.xml.rels': relations(['notesSlide', '../notesSlides/one.xml']),
    'ppt/notesSlides/one.xml': slide('beluga'),
  }),
  'book.xlsx': zipOf({
    'xl/workbook.xml': '<workbook><sheet name="Costs" r:id="r0"/></workbook>',
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'worksheets/sheet1.xml']),
    'xl/sharedStrings.xml': '<sst><si><t>unused</t></si><si><r><t>mana</t></r><r><t>tee</t></r></si></sst>',
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/worksheets/sheet1.xml':
      '<worksheet><row r="4"><c t="s"><v>1</v></c><c s="1"><v>45292</v></c><c><v>0.30000000000000004</v></c></row></worksheet>',
  }),
  'novel.epub': zipOf({
    'OPS/book.opf': '<package><item id="a" href="chapter%201.xhtml"/><itemref idref="a"/></package>',
    'OPS/chapter 1.xhtml': '<html><head><title/></head>\n<body><p>dugong</p></body></html>',
  }),
};
