// Small edits to a SKILL.md that leave every other byte as it is.
import * as z from 'zod';
import { MAX_DESCRIPTION_LENGTH } from '../lint/rules/identity.js';
import { findLayout } from '../skill/fences.js';
import { splitEntries } from '../skill/frontmatter.js';
import { SkillwrightError } from '../store/errors.js';
import { applyEdits, lineEndOf } from '../text/edits.js';
import { oneLine, shorten } from '../text/format.js';
import { withoutPrivate } from './private-text.js';

export const descriptionSchema = z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH);

export const revisionSchema = z.object({
  hypothesis: z.string().trim().min(1).max(1000),
  description: descriptionSchema.optional(),
  /** `find` is a passage of the body. Without it, `text` is added at the end. */
  edits: z.array(z.object({ find: z.string().optional(), text: z.string() })).default([]),
});
export type Revision = z.output<typeof revisionSchema>;

export const EDITS_FORMAT =
  '"edits": [{"find": "a passage that stands exactly once in the body", "text": "what replaces it"}, {"text": "text to add at the end"}]';

export function withDescription(text: string, description: string): string {
  const { yaml } = findLayout(text);
  if (!yaml)
    throw new SkillwrightError({
      code: 'no_frontmatter',
      message: 'The skill has no frontmatter.',
      hint: 'Run `skillwright lint --fix` on it first.',
    });
  const line = `description: ${JSON.stringify(oneLine(description))}`;
  const entry = splitEntries(text, yaml).find(({ key }) => key.toLowerCase() === 'description');
  const edit = entry
    ? { start: entry.start, end: entry.start + entry.source.trimEnd().length, text: line }
    : { start: yaml.start, end: yaml.start, text: line + lineEndOf(text) };
  return applyEdits(text, [edit]);
}

/** The revised text, or why the revision does not fit it. What is added loses its secrets and private paths. */
export function applyRevision(
  original: string,
  { description, edits }: Revision,
): { text: string } | { refusal: string } {
  const { bodyStart } = findLayout(original);
  const lineEnd = lineEndOf(original);
  const inStyle = (text: string): string => text.replace(/\r\n?|\n/g, lineEnd);
  let body = original.slice(bodyStart);
  for (const { find, text } of edits) {
    const added = inStyle(withoutPrivate(text));
    const around = find ? body.split(inStyle(find)) : [body.trimEnd() + lineEnd + lineEnd, lineEnd];
    if (around.length !== 2) return { refusal: `"${shorten(find ?? '', 80)}" does not stand exactly once in the body` };
    body = around.join(find ? added : added.trim());
  }
  const edited = original.slice(0, bodyStart) + body;
  const text = description === undefined ? edited : withDescription(edited, withoutPrivate(description));
  return text === original ? { refusal: 'it changes nothing' } : { text };
}
