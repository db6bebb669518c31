/** Whole lines of Markdown that read the same alone as they do in their page. */
export interface Stretch {
  start: number;
  end: number;
}

const FENCE = /(?:^|\n)( *)(`{3,}|~{3,})(.*)/g;
/** Raw HTML that runs on past blank lines. */
const FAR_HTML = /(?:^|\n) *<(?:!--(?!.*-->)|![^-]|\?|pre|script|style|textarea)/i;
/** An unindented line after a blank one ends whatever block was open. */
const FRESH_START = /\n\n(?=\S)/;

/** Any raw HTML swallows a fence that follows it with no blank line between. */
function mayHideFences(part: string): boolean {
  return FAR_HTML.test(part) || /(?:^|\n) *</.test(part.slice(part.lastIndexOf('\n\n') + 1));
}

/** The text between the code fences at the margin, or undefined where only a parser can tell which those are. */
function betweenFences(text: string): Stretch[] | undefined {
  const parts: Stretch[] = [];
  let start = 0;
  let open: RegExpExecArray | undefined;
  for (const fence of text.matchAll(FENCE)) {
    const [line, indent = '', mark = '', rest = ''] = fence;
    if (!open) {
      if (!rest.includes('`')) open = fence;
      else if (mark.startsWith('~')) return undefined;
      continue;
    }
    const [, openIndent = '', openMark = ''] = open;
    if (!mark.startsWith(openMark) || rest.trim() || indent.length > openIndent.length + 3) continue;
    if (openIndent === '') {
      parts.push({ start, end: open.index });
      start = fence.index + line.length;
    } else if (indent !== openIndent || /\n\S/.test(text.slice(open.index, fence.index))) return undefined;
    open = undefined;
  }
  return open ? undefined : [...parts, { start, end: text.length }];
}

/** The stretches that hold the offsets, which ascend, leaving out code at the margin. Undefined where in doubt. */
export function stretchesAround(text: string, offsets: readonly number[]): Stretch[] | undefined {
  const parts = text.includes('\r') ? undefined : betweenFences(text);
  if (!parts || parts.some(({ start, end }) => mayHideFences(text.slice(start, end)))) return undefined;
  const stretches: Stretch[] = [];
  let next = 0;
  for (const part of parts) {
    while ((offsets[next] ?? text.length) < part.start) next++;
    for (let { start } = part; (offsets[next] ?? text.length) < part.end; ) {
      const length = text.slice(start, part.end).search(FRESH_START);
      const end = length < 0 ? part.end : start + length + 2;
      if ((offsets[next] as number) < end) stretches.push({ start, end });
      while ((offsets[next] ?? text.length) < end) next++;
      start = end;
    }
  }
  return stretches;
}
