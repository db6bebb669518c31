// The wrapper gives a page's characters without their places, and only those show what is raised.
import type { Pdfium } from './pdfium.js';
import { markBetween, type Shift } from './raised.js';

/** A digit, with any stop after it, before a figure or a line end. PDFium often ends a line after a raised digit. */
const AFTER_DIGIT = /(?<=\d[.,]?)(?:\r\n(?=.)|(?=[-−–+\d]))/g;
/** Room for a matrix of six floats. */
const SCRATCH_BYTES = 24;

interface Glyph {
  x: number;
  y: number;
  /** Which way is up for it, as long as the font's size. */
  up: [x: number, y: number];
}

/** Undefined where the two are level, or are not neighbours on one line. The bounds are shares of the larger font's size. */
function shiftBetween(last: Glyph, next: Glyph): Shift | undefined {
  const [lastSize, nextSize] = [Math.hypot(...last.up), Math.hypot(...next.up)];
  const [x, y, [upX, upY]] = [next.x - last.x, next.y - last.y, last.up];
  const unit = lastSize * Math.max(lastSize, nextSize);
  const [rise, advance] = [(x * upX + y * upY) / unit, (x * upY - y * upX) / unit];
  const isShifted = Math.abs(rise) > 0.08 && Math.abs(rise) < 0.7 && advance > 0.1 && advance < 1;
  if (!isShifted) return undefined;
  if (nextSize < 0.95 * lastSize) return rise > 0 ? 'sup' : 'sub';
  return rise > 0 && nextSize < 1.05 * lastSize ? 'sup' : 'back';
}

function glyphAt(pdfium: Pdfium, characters: number, offset: number, scratch: number): Glyph {
  const place = pdfium._FPDFText_GetCharIndexFromTextIndex(characters, offset);
  const size = pdfium._FPDFText_GetFontSize(characters, place);
  const numbers = new DataView(pdfium.HEAPU8.buffer, scratch);
  pdfium._FPDFText_GetCharOrigin(characters, place, scratch, scratch + 8);
  const [x, y] = [numbers.getFloat64(0, true), numbers.getFloat64(8, true)];
  pdfium._FPDFText_GetMatrix(characters, place, scratch);
  // The baseline gives the direction, since italics are often made by slanting the other axis.
  const [alongX, alongY] = [numbers.getFloat32(0, true), numbers.getFloat32(4, true)];
  return { x, y, up: [-size * alongY, size * alongX] };
}

export function textOfPage(pdfium: Pdfium, page: number): string {
  const characters = pdfium._FPDFText_LoadPage(page);
  const count = pdfium._FPDFText_CountChars(characters);
  const scratch = characters && pdfium.wasmExports.malloc(SCRATCH_BYTES + 2 * (count + 1));
  if (!scratch) throw new Error('the text of a page did not load');
  const start = scratch + SCRATCH_BYTES;
  // It gives the length with the closing NUL.
  const length = Math.max(0, pdfium._FPDFText_GetText(characters, 0, count, start) - 1);
  const plain = new TextDecoder('utf-16le', { ignoreBOM: true }).decode(
    pdfium.HEAPU8.subarray(start, start + 2 * length),
  );
  const text = plain.replace(AFTER_DIGIT, (lineEnd: string, offset: number) => {
    const next = offset + lineEnd.length;
    const shift = shiftBetween(
      glyphAt(pdfium, characters, offset - 1, scratch),
      glyphAt(pdfium, characters, next, scratch),
    );
    if (!shift) return lineEnd;
    // Such a line end can also stand for the space before a word.
    const space = lineEnd && /\p{L}/u.test(plain.charAt(next)) ? ' ' : '';
    return markBetween(plain.slice(Math.max(0, offset - 2), offset), shift, plain.charAt(next)) || space;
  });
  pdfium.wasmExports.free(scratch);
  pdfium._FPDFText_ClosePage(characters);
  return text;
}
