import path from 'node:path';

const EXTENSIONS = {
  pdf: 'pdf',
  html: 'html htm xhtml',
  json: 'json jsonl ndjson ipynb',
  word: 'docx docm dotx',
  slides: 'pptx pptm ppsx',
  sheets: 'xlsx xlsm',
  epub: 'epub',
  zip: 'zip',
  executable: 'exe dll',
};

export type Format = keyof typeof EXTENSIONS | 'gzip' | 'text' | 'manual';

/** How much of a file's start tells its format. */
const HEAD_BYTES = 1024;

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, endings]) =>
    endings.split(' ').map((ending) => [ending, format as Format] as const),
  ),
);
/** OpenDocument files are ZIPs of markup, and RTF is text, but neither reads well as such. */
const NO_READER = /^(?:od[tspg]|rtf|pages|numbers)$/;
const USUALLY_TEXT = /^(?:txt|md|log|[ct]sv|ya?ml)$/;
/** A manual page is named for its section, as `ls.1` and `Carp.3perl` are, and opens with a comment or its title. */
const MANUAL = {
  extension: /^(?:\d[a-z]*|n|man|mdoc|roff)$/,
  head: /^(?:\xef\xbb\xbf)?(?:[.']{0,3} ?\\"|\. ?(?:TH|Dd|SH|so|de|i[fg])\b)/m,
};
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary data from text
const CONTROLS = /[\0-\x06\x0e-\x1a\x1c-\x1f]/g;

export const isTextFormat = (format: Format): boolean => ['text', 'html', 'json', 'manual'].includes(format);

export function extensionOf(name: string): string {
  return path.extname(name).slice(1).toLowerCase();
}

function isText(head: string, extension: string): boolean {
  if (UTF_16.test(head)) return true;
  if (head.includes('\0') && !USUALLY_TEXT.test(extension)) return false;
  // A stray control character, such as the end-of-file mark of DOS, does not make a file binary.
  return (head.match(CONTROLS)?.length ?? 0) <= 1 + head.length / 100;
}

/** The format by the file's name and first bytes, or undefined if there is no reader for it. */
export function formatOf(name: string, content: Buffer): Format | undefined {
  const head = content.toString('latin1', 0, HEAD_BYTES);
  if (head.startsWith('%PDF-')) return 'pdf';
  if (head.startsWith('\x1f\x8b')) return 'gzip';
  const extension = extensionOf(name);
  if (NO_READER.test(extension)) return undefined;
  const named = BY_EXTENSION.get(extension);
  if (named) return named;
  if (head.startsWith('PK\x03\x04')) return 'zip';
  if (isText(head, extension)) return MANUAL.extension.test(extension) && MANUAL.head.test(head) ? 'manual' : 'text';
  return head.startsWith('MZ') ? 'executable' : undefined;
}
