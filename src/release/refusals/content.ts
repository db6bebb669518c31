// What is refused for what it holds, whatever its name.
import { decode } from '../../files/read.js';
import { TRANSCRIPT_FORMATS } from '../../hosts/transcripts.js';
import { realSecrets } from '../../skill/hazards/secrets.js';
import { parseRecord } from '../../transcripts/lines.js';
import { type Problem, problemAt } from '../problem.js';
import { outsideEncodedData } from './encoded.js';
import { MOVE_IT_OUT } from './names.js';

/** How much of a file is given to a screen at a time. */
export const CHUNK_BYTES: number = 2 ** 16;
/** Enough to hold a secret or a path that lies across two chunks. */
const OVERLAP_BYTES = 1024;
const RECORDS_SAMPLED = 20;
const COOKIE_JAR = /^# (?:Netscape )?HTTP Cookie File/;
const UTF_16_MARK = /^(?:\xff\xfe|\xfe\xff)/;

/** Takes a file's chunks in order, and gives the reason to refuse it once there is one. */
export type Screen = (chunk: Buffer) => Problem | undefined;

/** The home folder, with either slash and as JSON escapes it, but not as the end of a longer path or an address. */
function homePattern(home: string | undefined): RegExp | undefined {
  const parts = Buffer.from(home ?? '')
    .toString('latin1')
    .split(/[\\/]+/);
  if (!parts.at(-1)) return undefined;
  const spelled = parts.map((part) => part.replace(/[^\w\x80-\xff]/g, '\\$&')).join('(?:\\\\{1,2}|/)');
  return new RegExp(`(?<![\\w.~})>\\]<-])${spelled}(?![\\w-]|\\.\\w)`);
}

function isTranscript(head: string): boolean {
  if (!head.startsWith('{')) return false;
  const lines = head.startsWith('{"') ? head.split('\n', RECORDS_SAMPLED) : [];
  const records = lines.map(parseRecord).filter((record) => record !== undefined);
  const document = head.includes('"messages"') ? parseRecord(head) : undefined;
  return TRANSCRIPT_FORMATS.some(
    (format) => records.some((record) => format.recognises?.(record)) || (document && format.unpack?.(document)),
  );
}

function refusalByHead(path: string, head: string): Problem | undefined {
  if (COOKIE_JAR.test(head)) return problemAt(path, 'cookies', 'holds cookies', MOVE_IT_OUT);
  return isTranscript(head) ? problemAt(path, 'transcript', "is an agent's transcript", MOVE_IT_OUT) : undefined;
}

function refusalByText(path: string, text: string, bytes: Buffer, home: RegExp | undefined): Problem | undefined {
  for (const [start, end] of outsideEncodedData(bytes)) {
    const stretch = end - start === bytes.length ? bytes : bytes.subarray(start, end);
    for (const { isError, message } of realSecrets(text.slice(start, end), stretch)) {
      const hint = 'Revoke it, and read it from an environment variable.';
      if (isError) return { code: 'secret', path, message: `${path} holds a secret. ${message}`, hint };
    }
  }
  if (!home?.test(text)) return undefined;
  return problemAt(path, 'home_path', 'holds the path of your home folder', 'Write ~ or a relative path there.');
}

/** Gives a screen for each file. `home` is the author's, where the author is the one who asks. */
export function screensFor(home: string | undefined): (path: string) => Screen {
  const pattern = homePattern(home);
  return (path) => {
    let tail: string | undefined;
    let mark: Buffer | undefined;
    return (chunk) => {
      const isFirst = tail === undefined;
      // All that is sought is ASCII or compared as bytes, so only UTF-16 needs decoding.
      let text = chunk.toString('latin1');
      if (isFirst && UTF_16_MARK.test(text)) mark = Buffer.from(chunk.subarray(0, 2));
      if (mark) text = Buffer.from(decode(Buffer.concat([mark, chunk]))).toString('latin1');
      if (tail) text = tail + text;
      tail = text.slice(-OVERLAP_BYTES);
      const bytes = isFirst && !mark ? chunk : Buffer.from(text, 'latin1');
      return (isFirst ? refusalByHead(path, text) : undefined) ?? refusalByText(path, text, bytes, pattern);
    };
  };
}
