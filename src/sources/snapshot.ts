import path from 'node:path';
import { labelToName } from '@exodus/bytes/encoding-lite.js';
import { sha256 } from '../files/digest.js';
import type { Reply } from '../network/fetch.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { redact } from '../text/redact.js';
import type { Snapshot } from './registry.js';

/** The endings by which the corpus knows a format, for servers whose addresses do not have them. */
const ENDINGS: [RegExp, string][] = [
  [/html/, '.html'],
  [/json/, '.json'],
  [/pdf/, '.pdf'],
  [/epub/, '.epub'],
  [/wordprocessingml/, '.docx'],
  [/presentationml/, '.pptx'],
  [/spreadsheetml/, '.xlsx'],
];

function fileNameOf(url: string, contentType: string): string {
  const { name, ext } = path.posix.parse(new URL(url).pathname.replace(/[^\w./-]+/g, '-'));
  const ending = ENDINGS.find(([type]) => type.test(contentType))?.[1] ?? ext.slice(0, 10);
  // The prefix keeps clear of the names that Windows reserves, such as `con`.
  return `web-${name.slice(0, 60) || 'index'}${ending.replace(/\.$/, '')}`;
}

/** The encoding that the server named, if it is one that browsers know. */
export function charsetOf({ contentType }: Snapshot): string | undefined {
  return labelToName(/;\s*charset="?([^\s";]*)/i.exec(contentType)?.[1] ?? '') ?? undefined;
}

/** Describes a reply, and says where in the workspace its body belongs. An error page is no snapshot. */
export function snapshotOf({ now }: Context, { body, headers, ...reply }: Reply): Snapshot {
  const [requestedUrl = '', finalUrl = '', ...redirects] = [reply.requestedUrl, reply.finalUrl, ...reply.redirects].map(
    redact,
  );
  if (reply.status < 200 || reply.status >= 300) {
    const message = `${finalUrl} answered with status ${reply.status}.`;
    throw new SkillwrightError({
      code: 'http_error',
      kind: 'problem',
      message,
      hint: 'Check the address in a browser.',
    });
  }
  const contentType = headers['content-type'] ?? '';
  const hash = sha256(body);
  const file = `sources/snapshots/${hash.slice(0, 16)}/${fileNameOf(reply.finalUrl, contentType.toLowerCase())}`;
  const fetchedAt = new Date(now()).toISOString();
  return {
    ...reply,
    requestedUrl,
    finalUrl,
    redirects,
    fetchedAt,
    contentType,
    bytes: body.length,
    sha256: hash,
    file,
  };
}
