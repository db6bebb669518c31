import { isUtf8 } from 'node:buffer';
import type { Mapping } from '../files/data.js';
import { decode, readBytes } from '../files/read.js';
import { SkillwrightError } from '../store/errors.js';
import type { Fault } from './fault.js';
import { findLayout, type Layout } from './fences.js';
import { readFrontmatter } from './frontmatter.js';

export const SKILL_FILE = 'SKILL.md';
export const MAX_SKILL_BYTES: number = 4 * 2 ** 20;

/** A SKILL.md, read as its author meant it. */
export interface SkillDocument extends Layout {
  /** The whole file, decoded, without a byte order mark. */
  text: string;
  frontmatter: Mapping;
  body: string;
}

function encodingFaults(bytes: Uint8Array, text: string): Fault[] {
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf && isUtf8(bytes)) {
    return [{ kind: 'byte-order-mark', offset: 0, message: 'The file begins with a byte order mark.' }];
  }
  if ((first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff)) {
    return [{ kind: 'utf-16', offset: 0, message: 'The file is saved as UTF-16, and hosts read UTF-8.' }];
  }
  if (isUtf8(bytes)) return [];
  const message = 'The file is not saved as UTF-8, so some of its characters cannot be read.';
  return [{ kind: 'not-utf-8', offset: Math.max(0, text.indexOf('\ufffd')), message }];
}

/** No host takes a carriage return alone for a line end. The edit leaves the body as it is. */
function lineEndFaults(text: string, { yaml, bodyStart }: Layout): Fault[] {
  const head = text.slice(0, bodyStart);
  if (!yaml || !/\r(?!\n)/.test(head)) return [];
  const message = 'The lines of the frontmatter end in a carriage return alone, so hosts see one long line.';
  return [
    {
      kind: 'line-ends',
      offset: 0,
      message,
      edit: { start: 0, end: bodyStart, text: head.replace(/\r(?!\n)/g, '\n') },
    },
  ];
}

export function parseDocument(bytes: Uint8Array): SkillDocument {
  const text = decode(bytes);
  const layout = findLayout(text);
  const { data, faults } = layout.yaml ? readFrontmatter(text, layout.yaml) : { data: {}, faults: [] };
  return {
    ...layout,
    text,
    frontmatter: data,
    body: text.slice(layout.bodyStart),
    faults: [...encodingFaults(bytes, text), ...lineEndFaults(text, layout), ...layout.faults, ...faults],
  };
}

/** Throws where the file cannot be opened, is past the size limit or is not text. */
export function readDocument(file: string): SkillDocument {
  const document = parseDocument(readBytes(file, MAX_SKILL_BYTES));
  if (document.text.slice(0, 64).includes('\0')) {
    throw new SkillwrightError({
      code: 'not_text',
      message: `${file} is binary, or UTF-16 without a byte order mark.`,
      hint: 'Save it as UTF-8 text.',
    });
  }
  return document;
}
