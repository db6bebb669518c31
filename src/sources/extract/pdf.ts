import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { PDFiumDocument, PDFiumLibrary, PDFiumPage } from '@hyzyla/pdfium';
import { messageOf, SkillwrightError } from '../../store/errors.js';
import { withLineFeeds } from '../../text/edits.js';
import { notesOf } from './pdf-notes.js';
import { textOfPage } from './pdf-text.js';
import type { Pdfium } from './pdfium.js';
import { damaged, type Section } from './section.js';

/** What the wrapper keeps to itself. It never closes a page whose text was read, so memory would grow with each. */
interface PageInternals {
  pageIdx: number;
  module: Pdfium;
}

type Imports = { env: { emscripten_resize_heap: (bytes: number) => boolean } };
declare const WebAssembly: {
  instantiate: (code: Buffer, imports: Imports) => Promise<{ instance: object; module: object }>;
};

/** What PDFium may use beside the file itself. */
const WORKING_BYTES = 224 * 2 ** 20;
/** A page with fewer characters than this, spaces aside, is taken for a picture. */
const THIN_PAGE = 20;
const OCR_DOTS_PER_POINT = 300 / 72;
const MAX_OCR_DOTS = 7000;
/** How PDFium marks a hyphen that only breaks a word at the end of a line. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: PDFium uses this one
const BREAKING_HYPHEN = /[\ufffe\x02]/g;

let library: Promise<PDFiumLibrary> | undefined;
let heapLimit = WORKING_BYTES;

/** PDFium would grow to 2 GB for a stream that inflates without end, so its heap is capped. */
async function loadLibrary(): Promise<PDFiumLibrary> {
  const code = fs.readFileSync(createRequire(import.meta.url).resolve('@hyzyla/pdfium/pdfium.wasm'));
  const instantiateWasm = (imports: Imports, done: (instance: object, module: object) => void): object => {
    const grow = imports.env.emscripten_resize_heap;
    imports.env.emscripten_resize_heap = (bytes) => bytes >>> 0 <= heapLimit && grow(bytes);
    void WebAssembly.instantiate(code, imports).then(({ instance, module }) => done(instance, module));
    return {};
  };
  return (await import('@hyzyla/pdfium')).PDFiumLibrary.init({ instantiateWasm } as object);
}

async function openPdf(bytes: Buffer, name: string): Promise<PDFiumDocument> {
  const end = bytes.lastIndexOf('%%EOF');
  // PDFium mends a file that ends early, and would pass off what is left as the whole.
  if (end < 0 || bytes.includes(' obj', end)) throw damaged(name, 'is cut off or not a PDF: its end mark is missing');
  heapLimit = WORKING_BYTES + bytes.length;
  library ??= loadLibrary();
  const pdfium = await library;
  try {
    return await pdfium.loadDocument(bytes);
  } catch (error) {
    if (!/password|security/i.test(messageOf(error))) throw damaged(name, 'is not a PDF that can be read');
    const hint = 'Save a copy without the password.';
    throw new SkillwrightError({ code: 'pdf_encrypted', message: `${name} needs a password.`, hint });
  }
}

function takeText(page: PDFiumPage): { text: string; notes?: string } {
  const { module, pageIdx } = page as unknown as PageInternals;
  // A page that does not load has no text, which marks it for OCR, and the others are still read.
  if (!pageIdx) return { text: '' };
  const [text, notes] = [textOfPage(module, pageIdx), notesOf(module, pageIdx)];
  module._FPDF_ClosePage(pageIdx);
  return { text: withLineFeeds(text).replace(BREAKING_HYPHEN, ''), notes };
}

export async function* readPdf(bytes: Buffer, name: string): AsyncGenerator<Section> {
  const document = await openPdf(bytes, name);
  try {
    for (const page of document.pages()) {
      const { text, notes } = takeText(page);
      yield { page: page.number + 1, text, needsOcr: text.replace(/\s/g, '').length < THIN_PAGE };
      if (notes) yield { page: page.number + 1, part: 'notes', text: notes };
    }
    document.destroy();
  } catch (error) {
    // After a crash the library's memory cannot be trusted, so the next file gets a new one.
    library = undefined;
    throw damaged(name, `crashed the PDF reader, or needs too much memory (${messageOf(error)})`);
  }
}

/** One page as a grey picture in the PGM format, at the size that suits OCR. */
export async function renderPage(bytes: Buffer, name: string, number: number): Promise<Buffer> {
  const document = await openPdf(bytes, name);
  try {
    if (number > document.getPageCount()) {
      const hint = `Choose from its ${document.getPageCount()} pages.`;
      throw new SkillwrightError({ code: 'no_such_page', message: `${name} has no page ${number}.`, hint });
    }
    const page = document.getPage(number - 1);
    const { originalWidth, originalHeight } = page.getOriginalSize();
    const scale = Math.min(OCR_DOTS_PER_POINT, MAX_OCR_DOTS / Math.max(originalWidth, originalHeight));
    const { width, height, data } = await page.render({ scale, render: 'bitmap', colorSpace: 'Gray' });
    return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
  } finally {
    document.destroy();
  }
}
