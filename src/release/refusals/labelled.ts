// The quick way to the few lines that may hold a password: from each digit to its word, and then to what stands before it.
const IN_WORD = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[\w!@#$%^&*+.-]/.test(String.fromCharCode(code))),
);
const WORD = { least: 8, most: 200 };
const REACH = 48;
/** The last two are 密 and 令 as Latin-1 shows them. */
const LABEL =
  /pass|pw|secret|key|auth|bearer|login|sqlplus|net use| by '| -[a-z]{1,2} ?["']?\S*$|\xe5\xaf\x86|\xe4\xbb\xa4/i;

/** Has a byte's top bit set if one of these four is a digit. */
function digitsIn(view: DataView, offset: number): number {
  const four = view.getInt32(offset) ^ 0x30303030;
  return (four - 0x0a0a0a0a) & ~four & 0x80808080;
}

/** Whether one of these four is a control character or beyond ASCII, as in nearly all of a binary file. */
function isOpaque(view: DataView, offset: number): boolean {
  const four = view.getInt32(offset);
  return ((four | (four - 0x20202020)) & 0x80808080) !== 0;
}

/** Passes over what is no text, up to where a word of eight could start. */
function pastOpaque(view: DataView, from: number): number {
  let end = from;
  while (end + 9 <= view.byteLength && isOpaque(view, end) && isOpaque(view, end + 5)) end += 10;
  return Math.max(from, end - 4);
}

const isLetter = (byte: number): boolean => ((byte | 0x20) - 0x61) >>> 0 < 26;
const isDigit = (byte: number): boolean => (byte ^ 0x30) < 10;
const isInWord = (bytes: Buffer, offset: number): boolean => IN_WORD[bytes[offset] as number] === 1;

function hasLetter(bytes: Buffer, start: number, end: number): boolean {
  for (let place = start; place < end; place++) if (isLetter(bytes[place] as number)) return true;
  return false;
}

/** Where the next long word of letters and digits stands that follows a label of a secret, or -1. */
export function nextLabelledWord(bytes: Buffer, from: number): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  for (let end = from; ; ) {
    while (end + 8 <= length && !(digitsIn(view, end) | digitsIn(view, end + 4))) end += 8;
    while (end < length && !isDigit(bytes[end] as number)) end++;
    if (end >= length) return -1;
    const digit = end;
    let start = digit;
    while (start > from && isInWord(bytes, start - 1)) start--;
    while (end < length && isInWord(bytes, end)) end++;
    const isLong = end - start >= WORD.least && end - start <= WORD.most && hasLetter(bytes, start, end);
    if (isLong && LABEL.test(bytes.toString('latin1', Math.max(0, start - REACH), digit))) return digit;
    end = pastOpaque(view, end);
  }
}
