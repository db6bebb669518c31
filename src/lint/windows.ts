// A large file is searched a window at a time: as one text it would take five times its size.
import { decode, decodeInParts } from '../files/read.js';

export const WINDOW_BYTES: number = 2 ** 20;
/** Further than any hazard reaches, with all that it is judged by, even with a NUL beside each character. */
const MARGIN = 2 ** 14;

/** Places are those of the text without its NULs, as the safety rules read it. */
export interface TextWindow {
  text: string;
  /** What starts outside of these belongs to a neighbour, which sees all around it. */
  from: number;
  to: number;
  /** How many lines, and how much of its first one, lie before the text. */
  line: number;
  column: number;
}

const withoutNuls = (text: string): string => text.replaceAll('\0', '');

export function* windowsOf(content: Buffer): Generator<TextWindow> {
  let [text, from, line, column] = ['', 0, 0, 0];
  for (const part of content.length > WINDOW_BYTES ? decodeInParts(content, WINDOW_BYTES) : [decode(content)]) {
    if (text.length > 2 * MARGIN) {
      const passed = withoutNuls(text.slice(0, -2 * MARGIN));
      const lead = withoutNuls(text.slice(-2 * MARGIN, -MARGIN)).length;
      yield { text, from, to: passed.length + lead, line, column };
      const lines = passed.split('\n');
      line += lines.length - 1;
      column = (lines.length > 1 ? 0 : column) + (lines.at(-1) as string).length;
      [text, from] = [text.slice(-2 * MARGIN), lead];
    }
    // Padding must not push the two halves of a hazard into different windows.
    text += content.length > WINDOW_BYTES ? part.replace(/\0{2,}/g, '\0') : part;
  }
  yield { text, from, to: text.length, line, column };
}
