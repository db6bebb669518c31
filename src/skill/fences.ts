import { lineEndOf } from '../text/edits.js';
import type { Fault } from './fault.js';

/** Where the parts of a SKILL.md lie, as offsets into its text. */
export interface Layout {
  /** Absent where the file has no frontmatter. */
  yaml?: { start: number; end: number };
  bodyStart: number;
  faults: Fault[];
}

const PREAMBLE_LIMIT = 2000;
const FENCE = /(?<=^|[\r\n])([ \t]*-{3,})[ \t]*(?:\r\n?|\n|$)/g;
const OWN_KEY = /(?:^|[\r\n])[ \t]*["']?(?:name|description)["']?[ \t]*[:：]/i;
const COMMENT = /<!--([\s\S]*?)-->/g;

function nextFence(text: string, from: number): RegExpExecArray | null {
  FENCE.lastIndex = from;
  return FENCE.exec(text);
}

/** An indented or longer rule inside a block of text does not close the frontmatter, unless the opening looked the same. */
function closingFence(text: string, opening: RegExpExecArray): RegExpExecArray | null {
  let fence = nextFence(text, opening.index + opening[0].length);
  while (fence && fence[1] !== '---' && fence[1] !== opening[1]) fence = nextFence(text, fence.index + fence[0].length);
  return fence;
}

/** Whatever stands above the frontmatter is kept, as YAML comments inside it. */
function openingFault(text: string, opening: RegExpExecArray): Fault {
  const lineEnd = lineEndOf(text);
  const preamble = text.slice(0, opening.index).replace(COMMENT, '$1');
  const comments = preamble
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .map((line) => `# ${line.trim()}${lineEnd}`);
  return {
    kind: 'fence-misplaced',
    offset: 0,
    message: 'The file does not begin with a line of three dashes, so hosts do not see the frontmatter.',
    edit: { start: 0, end: opening.index + opening[0].length, text: `---${lineEnd}${comments.join('')}` },
  };
}

/** With no closing fence, the frontmatter is taken to end at the first blank line or heading. */
function unclosed(text: string, start: number): Layout {
  const gap = /(\r\n|\n|\r(?!\n))(?=[ \t]*[\r\n]|#+ )|$/.exec(text.slice(start));
  const end = start + (gap?.index ?? 0) + (gap?.[0].length ?? 0);
  const lineEnd = lineEndOf(text);
  const fault: Fault = {
    kind: 'fence-unclosed',
    offset: end,
    message: 'No line of three dashes closes the frontmatter.',
    edit: { start: end, end, text: `${/[\r\n]/.test(text.charAt(end - 1)) ? '' : lineEnd}---${lineEnd}` },
  };
  return { yaml: { start, end }, bodyStart: end, faults: [fault] };
}

/** Finds the frontmatter, also where a stray line above it or a missing fence hides it from the hosts. */
export function findLayout(text: string): Layout {
  const none: Layout = { bodyStart: 0, faults: [] };
  const opening = nextFence(text, 0);
  if (!opening || opening.index > PREAMBLE_LIMIT) return none;
  const start = opening.index + opening[0].length;
  const closing = closingFence(text, opening);
  const layout: Layout = closing
    ? { yaml: { start, end: closing.index }, bodyStart: closing.index + closing[0].length, faults: [] }
    : unclosed(text, start);
  if (closing && opening.index === 0 && opening[1] === '---') return layout;

  // Anything less than the proper form must show one of our keys, or it is just a rule in the body.
  if (/```|~~~/.test(text.slice(0, opening.index)) || !OWN_KEY.test(text.slice(start, layout.yaml?.end))) return none;
  if (opening.index > 0 || opening[1] !== '---') layout.faults.unshift(openingFault(text, opening));
  if (closing && closing[1] !== '---') {
    layout.faults.push({
      kind: 'fence-misplaced',
      offset: closing.index,
      message: 'The line that closes the frontmatter is not exactly three dashes.',
      edit: { start: closing.index, end: closing.index + (closing[1]?.length ?? 0), text: '---' },
    });
  }
  return layout;
}
