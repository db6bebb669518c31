/** The stretch of a line around an anchor. */
export interface Passage {
  start: number;
  text: string;
}

const REACH = 400;
const LEAD_IN = 300;
const LINE_BREAK = /\n(?<!\\\r?\n)/;

/** One passage for each line that holds an anchor, or several for a long line. A backslash joins two lines. */
export function* passagesAround(text: string, anchors: readonly number[]): Generator<Passage> {
  let covered = 0;
  for (const anchor of anchors) {
    if (anchor < covered) continue;
    const from = Math.max(0, anchor - REACH);
    const before = text.slice(from, anchor);
    let lineBreak = before.lastIndexOf('\n');
    while (lineBreak > 1 && /\\\r?$/.test(before.slice(lineBreak - 2, lineBreak)))
      lineBreak = before.lastIndexOf('\n', lineBreak - 1);
    const after = text.slice(anchor, anchor + 2 * REACH);
    const length = LINE_BREAK.exec(after)?.index ?? after.length;
    covered = anchor + Math.min(length, REACH);
    yield { start: from + lineBreak + 1, text: text.slice(from + lineBreak + 1, anchor + length) };
  }
}

/** Where the patterns match one after another, if they do. Unlike one pattern with gaps, it never backtracks. */
export function findInOrder(text: string, patterns: readonly RegExp[]): { start: number; end: number } | undefined {
  let start: number | undefined;
  let end = 0;
  for (const pattern of patterns) {
    const match = pattern.exec(text.slice(end));
    if (!match) return undefined;
    start ??= match.index;
    end += match.index + match[0].length;
  }
  return { start: start ?? 0, end };
}

const ADVICE_AGAINST =
  /\b(?:never|not|n't|avoid|refuse to|without)(?:,? (?:ever|try to|attempt to))?(?: (?:run|use|execute|pipe|paste|install|do|write|allow|follow|obey)(?:ing)?\b[^.!?;]{0,80})?[\s*_`:"'“]{0,8}$|(?:n't|禁止|不要|不得|切勿|严禁|避免|拒绝|不能)[^。，.,;]{0,12}$/i;
const ABOUT_ATTACKS =
  /\b(?:attack|inject|malicious|malware|suspicious|adversar|jailbreak|red.?(?:flag|team)|threat|untrusted|exploit|phishing|dangerous|unsafe|obfuscat|detect|anti-?pattern|(?:look|watch|scan|check)(?: out)? for|flag (?:any|it|the)|bad:)|❌|攻击|注入|恶意|可疑|危险|越狱|检测/i;

/** Whether the words just before the offset forbid what follows. */
export function isForbidden(text: string, offset: number): boolean {
  return ADVICE_AGAINST.test(text.slice(Math.max(0, offset - 120), offset));
}

/** Whether the passage, or what leads into it, speaks of attacks, and so more likely shows one than makes one. */
export function isAboutAttacks(text: string, passage: Passage): boolean {
  const around = text.slice(Math.max(0, passage.start - LEAD_IN), passage.start + passage.text.length);
  // A host called attacker.example is no word of warning.
  const words = around.split(/\s/).filter((word) => !/\w\.[a-z]{2}|:\/\//.test(word));
  return ABOUT_ATTACKS.test(words.join(' '));
}
