import { isUtf8 } from 'node:buffer';

/**
 * The bytes with their text rewritten, behind any byte order mark.
 * In an unknown encoding `rewrite` sees only ASCII rightly, and every other byte stays.
 */
export function rewriteText(bytes: Buffer, rewrite: (text: string) => string): Buffer {
  const mark = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : '';
  if (mark === 'feff') return rewriteText(Buffer.from(bytes).swap16(), rewrite).swap16();
  const encoding = mark === 'fffe' ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = bytes.toString(encoding);
  const start = text.startsWith('\ufeff') ? 1 : 0;
  return Buffer.from(text.slice(0, start) + rewrite(text.slice(start)), encoding);
}
