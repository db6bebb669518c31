/** The part of PDFium's own interface that is used here. Each number is an address. */
export interface Pdfium {
  HEAPU8: Uint8Array;
  wasmExports: { malloc: (bytes: number) => number; free: (address: number) => void };
  _FPDF_ClosePage: (page: number) => void;
  _FPDFPage_GetAnnotCount: (page: number) => number;
  _FPDFPage_GetAnnot: (page: number, place: number) => number;
  _FPDFPage_CloseAnnot: (note: number) => void;
  _FPDFAnnot_GetSubtype: (note: number) => number;
  _FPDFAnnot_GetStringValue: (note: number, key: number, into: number, room: number) => number;
  _FPDFText_LoadPage: (page: number) => number;
  _FPDFText_ClosePage: (characters: number) => void;
  _FPDFText_CountChars: (characters: number) => number;
  _FPDFText_GetText: (characters: number, first: number, count: number, into: number) => number;
  _FPDFText_GetCharIndexFromTextIndex: (characters: number, offset: number) => number;
  _FPDFText_GetFontSize: (characters: number, place: number) => number;
  _FPDFText_GetCharOrigin: (characters: number, place: number, intoX: number, intoY: number) => void;
  _FPDFText_GetMatrix: (characters: number, place: number, into: number) => void;
}
