import { createHash } from 'node:crypto';
import type { Sink } from './listing.js';

/** Whether the bytes that `feed` gives would have this SHA-256 with every line ending in LF, or every line in CRLF. */
export async function matchesWithOtherLineEnds(feed: (sink: Sink) => unknown, sha256: string): Promise<boolean> {
  const [withLf, withCrlf] = [createHash('sha256'), createHash('sha256')];
  let held = '';
  await feed((chunk) => {
    const text = held + chunk.toString('latin1');
    // Its line feed may come with the next chunk.
    held = text.endsWith('\r') ? '\r' : '';
    const lines = text.slice(0, text.length - held.length).replaceAll('\r\n', '\n');
    withLf.update(lines, 'latin1');
    withCrlf.update(lines.replaceAll('\n', '\r\n'), 'latin1');
  });
  return [withLf, withCrlf].some((hash) => hash.update(held).digest('hex') === sha256);
}

export const LINE_ENDS_HINT = 'Git or an editor converted them. Put `* -text` in the .gitattributes of the skill.';
