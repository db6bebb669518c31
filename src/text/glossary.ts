import fs from 'node:fs';
import { installedFile } from '../store/installation.js';

export interface Translation {
  chinese: string;
  /** The usual one first. */
  english: string[];
}

const LONGEST_ENTRY = 10;

/** Sorted lines of a term, a tab and its translations. They are searched where they lie: a prompt needs only a few. */
let glossary: string | undefined;

/** The first line that does not sort before `key`. */
function lineFrom(lines: string, key: string): string {
  let low = 0;
  let high = lines.length;
  while (low < high) {
    const start = lines.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    if (lines.slice(start, start + key.length) < key) low = lines.indexOf('\n', start) + 1;
    else high = start;
  }
  return lines.slice(low, lines.indexOf('\n', low));
}

function longestAt(lines: string, run: string, start: number): Translation | undefined {
  let found: Translation | undefined;
  for (let end = start + 2; end <= Math.min(run.length, start + LONGEST_ENTRY); end++) {
    const chinese = run.slice(start, end);
    const line = lineFrom(lines, chinese);
    if (!line.startsWith(chinese)) break;
    if (line[chinese.length] === '\t') found = { chinese, english: line.slice(chinese.length + 1).split(',') };
  }
  return found;
}

/** Visits the glossary's terms in the text, the longest at each place. Text with no Chinese costs one search. */
export function forEachTranslation(text: string, visit: (translation: Translation, start: number) => void): void {
  for (const { 0: run, index } of text.matchAll(/[\u4e00-\u9fff]{2,}/g)) {
    glossary ??= fs.readFileSync(installedFile('glossary.data.txt'), 'utf8');
    for (let start = 0; start < run.length - 1; ) {
      const translation = longestAt(glossary, run, start);
      if (translation) visit(translation, index + start);
      start += translation?.chinese.length ?? 1;
    }
  }
}
