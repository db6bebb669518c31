// The quick way to the few lines that may hold a password: from each digit to its word, and then to what stands before it.
// A loop over the bytes runs twice as fast, but only after ten megabytes has it made up for its own compiling.
import type { Cue } from '../../text/cue.js';

const NO_DIGIT = '[A-Za-z_!@#$%^&*+.-]';
const IN_WORD = String.raw`[\w!@#$%^&*+.-]`;
/** The rest of a word from a digit on, and what it has before that. */
const WORD_WITH_DIGIT = new RegExp(
  [
    // Most digits are in a plain number. In a word of eight, any digit has four more characters on one side.
    String.raw`\d(?:(?=${NO_DIGIT})|(?<=${NO_DIGIT}\d))(?:(?=${IN_WORD}{4})|(?<=${IN_WORD}{5}))`,
    String.raw`(?<=(${IN_WORD}*)\d)${IN_WORD}*`,
  ].join(''),
  'g',
);
const WORD = { least: 8, most: 200 };
const REACH = 48;
/** The last six are 密 and 令 as Latin-1 shows their UTF-8 and their GBK, and as JSON escapes them. */
const LABEL =
  /pass|pw|secret|key|auth|bearer|login|sqlplus|net use| by '| -[a-z]{1,2} ?["']?\S*$|\xe5\xaf\x86|\xe4\xbb\xa4|\xc3\xdc|\xc1\xee|\\u5bc6|\\u4ee4/i;
/** In a Markdown table the label is a heading. The last three are 密码, 密钥 and 令. */
const CELL_START = /\| *[`*]{0,2}$/;
const HEADING =
  /(?:pass(?:word|wd|phrase)|pwd|secret|key|\xe5\xaf\x86\xe7\xa0\x81|\xe5\xaf\x86\xe9\x92\xa5|\xe4\xbb\xa4)\** *(?:\|.{0,500})?\r?\n[ |:]*-/i;

/** Where the next long word of letters and digits starts that follows a label of a secret, or may stand below one, or -1. The text is bytes, as Latin-1. */
export function nextLabelledWord(text: string, from: number): number {
  let hasHeading: boolean | undefined;
  WORD_WITH_DIGIT.lastIndex = from;
  for (let match = WORD_WITH_DIGIT.exec(text); match; match = WORD_WITH_DIGIT.exec(text)) {
    const { 0: rest, 1: lead = '', index } = match;
    const length = lead.length + rest.length;
    if (length < WORD.least || length > WORD.most) continue;
    const start = index - lead.length;
    const before = text.slice(Math.max(0, start - REACH), index);
    const isCell =
      hasHeading !== false && before.includes('|') && CELL_START.test(before.slice(0, before.length - lead.length));
    if (isCell) hasHeading ??= HEADING.test(text);
    if ((LABEL.test(before) || (isCell && hasHeading)) && /[a-z]/i.test(lead + rest)) return start;
  }
  return -1;
}

export const LABEL_CUE: Cue = (bytes, from) => {
  const word = nextLabelledWord(bytes.toString('latin1', from), 0);
  return word < 0 ? word : from + word;
};
