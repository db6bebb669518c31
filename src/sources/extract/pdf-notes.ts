// A PDF's notes and filled fields are no part of a page's text, and the wrapper has no call for them.
import { oneLine } from '../../text/format.js';
import type { Pdfium } from './pdfium.js';

const [LINK, POPUP, FIELD] = [2, 16, 20];
const KEY_BYTES = 16;

function entryOf(pdfium: Pdfium, note: number, key: string, room = 256): string {
  const { malloc, free } = pdfium.wasmExports;
  const address = malloc(KEY_BYTES + room);
  if (!address) throw new Error('a note is too long');
  pdfium.HEAPU8.set(Buffer.from(`${key}\0`), address);
  const start = address + KEY_BYTES;
  // It gives the size with the closing NUL, and writes nothing where that is more than the room.
  const size = pdfium._FPDFAnnot_GetStringValue(note, address, start, room);
  const text =
    size > room ? undefined : Buffer.from(pdfium.HEAPU8.subarray(start, start + size - 2)).toString('utf16le');
  free(address);
  return text === undefined ? entryOf(pdfium, note, key, size) : oneLine(text);
}

function lineOf(pdfium: Pdfium, note: number): string {
  const kind = pdfium._FPDFAnnot_GetSubtype(note);
  if (kind === LINK || kind === POPUP) return '';
  if (kind !== FIELD) return entryOf(pdfium, note, 'Contents');
  const value = entryOf(pdfium, note, 'V');
  return value && `${entryOf(pdfium, note, 'T')}: ${value}`;
}

/** A line for each note of the page, and for each field that has a value. */
export function notesOf(pdfium: Pdfium, page: number): string {
  const lines = Array.from({ length: pdfium._FPDFPage_GetAnnotCount(page) }, (_, place) => {
    const note = pdfium._FPDFPage_GetAnnot(page, place);
    const line = note ? lineOf(pdfium, note) : '';
    pdfium._FPDFPage_CloseAnnot(note);
    return line;
  });
  return lines.filter(Boolean).join('\n');
}
