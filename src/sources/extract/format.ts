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

export type Format = keyof typeof EXTENSIONS | 'gzip' | 'text';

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
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary data from text
const CONTROLS = /[\0-\x06\x0e-\x1a\x1c-\x1f]/g;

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
  if (NO_READER.test(extensionOf(name))) return undefined;
  const named = BY_EXTENSION.get(extensionOf(name));
  if (named) return named;
  if (head.startsWith('PK\x03\x04')) return 'zip';
  if (isText(head, extensionOf(name))) return 'text';
  return head.startsWith('MZ') ? 'executable' : undefined;
}
