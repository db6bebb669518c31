import { lineEndOf } from '../text/edits.js';
import { readEntry } from './entry-repair.js';
import type { Fault } from './fault.js';

/** Where the parts of a SKILL.md lie, as offsets into its text. */
export interface Layout {
  /** Absent where the file has no frontmatter. */
  yaml?: { start: number; end: number };
  bodyStart: number;
  faults: Fault[];
}

/** A line that is, or was meant as, a fence. */
interface Fence {
  start: number;
  /** Past its line end. */
  end: number;
  /** The line as it was typed, without trailing spaces. */
  mark: string;
}

/** Proper fences with no blank line or comment between them, which leaves nothing to judge. */
const USUAL = /^---\n(?:(?:\w| +\S|- [\w"']).*\n){1,500}---\n/;
const PREAMBLE_LIMIT = 2000;
// Editors turn dashes into longer ones, and pasting brings invisible characters along.
const FENCE = /(?<=^|[\r\n])([ \t\u00a0\u200b\ufeff]*(?:[-–—]{2,}|—|\.\.\.)[\u00a0\u200b]*)[ \t]*(?:\r\n?|\n|$)/g;
const OWN_KEY = /(?:^|[\r\n])[ \t]*["']?(?:name|description)["']?[ \t]*[:：]/i;
const COMMENT = /<!--([\s\S]*?)-->/g;
/** The line end before a blank line or a heading. */
const GAP = /(?:\r\n|\n|\r(?!\n))(?=[ \t]*[\r\n]|#+ )/;

function nextFence(text: string, from: number, marks?: readonly string[]): Fence | undefined {
  FENCE.lastIndex = from;
  for (let match = FENCE.exec(text); match; match = FENCE.exec(text)) {
    const [line, mark = ''] = match;
    if (!marks || marks.includes(mark)) return { start: match.index, end: match.index + line.length, mark };
  }
  return undefined;
}

/** Whether the supposed closing fence is a rule in the body, so that prose would be read as YAML. */
function holdsBody(yaml: string): boolean {
  const gap = yaml.search(GAP);
  if (gap < 0) return false;
  const rest = yaml.slice(gap).replace(/\r\n?/g, '\n');
  const [hasHeading, endsInBlank] = [/^#+ /m.test(rest), rest.endsWith('\n\n')];
  if (!/^(?![\w-]+:)[^#\s]/m.test(rest) || !(hasHeading || endsInBlank)) return false;
  // A sentence with a colon in it happens to be valid YAML.
  return (hasHeading && endsInBlank && /^\w+ /m.test(rest)) || 'reason' in readEntry(yaml);
}

const misplaced = (start: number, end: number, text: string, message: string): Fault => ({
  kind: 'fence-misplaced',
  offset: start,
  message,
  edit: { start, end, text },
});

/** Whatever stands above the frontmatter is kept, as YAML comments inside it. */
function openingFault(text: string, opening: Fence): Fault {
  const lineEnd = lineEndOf(text);
  const comments = text
    .slice(0, opening.start)
    .replace(COMMENT, '$1')
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .map((line) => `# ${line.trim()}${lineEnd}`);
  const message = 'The file does not begin with a line of three dashes, so hosts do not see the frontmatter.';
  return misplaced(0, opening.end, `---${lineEnd}${comments.join('')}`, message);
}

function closedBy(start: number, closing: Fence): Layout {
  const message = 'The line that closes the frontmatter is not exactly three dashes.';
  const faults =
    closing.mark === '---' ? [] : [misplaced(closing.start, closing.start + closing.mark.length, '---', message)];
  return { yaml: { start, end: closing.start }, bodyStart: closing.end, faults };
}

/** With no proper closing fence, the frontmatter ends at a poor one, or else at the first blank line or heading. */
function unclosed(text: string, start: number): Layout {
  const gap = GAP.exec(text.slice(start));
  const end = gap ? start + gap.index + gap[0].length : text.length;
  const poor = nextFence(text, start);
  if (poor && poor.start < end) return closedBy(start, poor);
  const lineEnd = lineEndOf(text);
  const fault: Fault = {
    kind: 'fence-unclosed',
    offset: end,
    message: 'No line of three dashes closes the frontmatter.',
    edit: { start: end, end, text: `${/[\r\n]/.test(text.charAt(end - 1)) ? '' : lineEnd}---${lineEnd}` },
  };
  return { yaml: { start, end }, bodyStart: end, faults: [fault] };
}

/** A fence inside a code block is a sample, unless the whole file was pasted with the block around it. */
function isInSample(text: string, opening: Fence): boolean {
  const preamble = text.slice(0, opening.start);
  const wrapper = /^\s*(`{3,})\w*\s*$/.exec(preamble)?.[1];
  return wrapper ? !text.trimEnd().endsWith(wrapper) : /```|~~~/.test(preamble);
}

/** Finds the frontmatter, also where a stray line above it or a missing fence hides it from the hosts. */
export function findLayout(text: string): Layout {
  const usual = USUAL.exec(text);
  if (usual) return { yaml: { start: 4, end: usual[0].length - 4 }, bodyStart: usual[0].length, faults: [] };
  const none: Layout = { bodyStart: 0, faults: [] };
  const first = nextFence(text, 0);
  if (!first || first.start > PREAMBLE_LIMIT) return none;
  const isUnopened = text.slice(0, first.start).search(OWN_KEY) === 0 && !GAP.test(text.slice(0, first.start));
  const opening = isUnopened ? { start: 0, end: 0, mark: '' } : first;
  // An indented or longer rule inside a block of text closes nothing, unless the opening looked the same.
  const closing = nextFence(text, opening.end, ['---', opening.mark]);
  const isClosed = closing !== undefined && !holdsBody(text.slice(opening.end, closing.start));
  const layout = isClosed ? closedBy(opening.end, closing) : unclosed(text, opening.end);
  const isOpened = opening.start === 0 && opening.mark === '---';
  if (isOpened && isClosed) return layout;

  // Anything less than the proper form must show one of our keys, or it is just a rule in the body.
  if (isInSample(text, opening) || !OWN_KEY.test(text.slice(opening.end, layout.yaml?.end))) return none;
  if (!isOpened) layout.faults.unshift(openingFault(text, opening));
  return layout;
}
