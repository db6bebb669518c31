// The two keys that every skill must have.
import path from 'node:path';
import { MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH } from '../../library/sightings.js';
import { readEntry, yamlString } from '../../skill/entry-repair.js';
import { fieldsOf } from '../../skill/fields.js';
import { lineEndOf } from '../../text/edits.js';
import { formatNumber, shorten } from '../../text/format.js';
import type { Fix, Rule } from '../rule.js';
import type { Subject } from '../subject.js';
import { misspeltDescription } from './keys.js';

export { MAX_DESCRIPTION_LENGTH };

const PORTABLE_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
/** The reference validator allows any letter or digit that is not a capital. The pattern is slow to make. */
const isLowerInAnyScript = (name: string): boolean =>
  name.split('-').every((word) => /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+$/u.test(word));

/** The specification counts characters, not bytes or UTF-16 units. */
export const lengthOf = (text: string): number => text.replace(/[\udc00-\udfff]/g, '').length;

export const isLegal = (name: string): boolean =>
  (PORTABLE_NAME.test(name) || isLowerInAnyScript(name)) && lengthOf(name) <= MAX_NAME_LENGTH;
const quoted = (name: string): string => `"${shorten(name, 80)}"`;

function slugOf(name: string): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/** The names by which hosts meet the folder: its own, and those of links to it. */
function folderNames({ folder, found }: Subject): string[] {
  const routes = found.places.map(({ route }) => route).filter(Boolean);
  return [...routes, folder].map((route) => path.basename(route).normalize('NFC'));
}

/** Where YAML is still unread, the key may be there after all, and the fault to mend is that one. */
const isPartlyRead = ({ document }: Subject): boolean =>
  document.faults.some(({ kind, edit }) => !edit && (kind === 'yaml-invalid' || kind === 'yaml-limit'));

/** Gives a key its text, in place of a value that fits on one line, or else on a new line. A comment stays. */
function setKey(subject: Subject, key: string, text: string, note?: string): Fix | undefined {
  const { yaml, text: source } = subject.document;
  const bare = readEntry(`${key}: ${text}`);
  const line = `${key}: ${key === 'name' && 'value' in bare && bare.value === text ? text : yamlString(text)}`;
  const entry = subject.entry(key);
  if (entry) {
    const [replaced, indent] =
      /^([ \t]*)(?![ \t])[^:]*:(?:[ \t]*(?:"[^"]*"|'[^']*'|[^\s#]+(?:[ \t]+[^\s#]\S*)*))?/.exec(entry.source) ?? [];
    if (replaced === undefined || /[\r\n]/.test(entry.source)) return undefined;
    return {
      kind: 'edit',
      edit: { start: entry.start, end: entry.start + replaced.length, text: indent + line },
      note,
    };
  }
  const lineEnd = lineEndOf(source);
  const indent = /^([ \t]*)[^\s#]/m.exec(source.slice(yaml?.start ?? 0, yaml?.end ?? 0))?.[1] ?? '';
  const start = (key === 'name' ? yaml?.start : yaml?.end) ?? 0;
  const added = yaml ? indent + line + lineEnd : ['---', line, '---', ''].join(lineEnd);
  return { kind: 'edit', edit: { start, end: start, text: added }, note };
}

/** What a download or a copy adds to a folder's name. */
const DOWNLOAD_ENDING = /^-(?:main|master|copy|v?\d+(?:[.-]\d+)+)$/;

/** Any other legal folder name wins, since renaming a folder breaks whatever points to it. */
function nameFix(subject: Subject): Fix | undefined {
  const name = subject.text('name');
  const folderName = folderNames(subject)[0] ?? '';
  const isDownload = folderName.startsWith(name) && DOWNLOAD_ENDING.test(folderName.slice(name.length));
  const wanted = [isDownload ? name : '', folderName, name, slugOf(folderName), slugOf(name)].find(isLegal);
  if (wanted === undefined) return undefined;
  const typed = (old: string): string => `The name that users type changes from ${quoted(old)} to "${wanted}"`;
  if (name === wanted)
    return { kind: 'rename-folder', name, note: `${typed(folderName)} on hosts that go by the folder.` };
  return setKey(subject, 'name', wanted, name ? `${typed(name)} on hosts that go by the frontmatter.` : undefined);
}

/** Hosts that list such a skill at all already show the start of its body. */
function descriptionFix(subject: Subject): Fix | undefined {
  const { description } = fieldsOf(subject.document, '');
  const slip = misspeltDescription(Object.keys(subject.document.frontmatter));
  if (!description || slip || lengthOf(description) > MAX_DESCRIPTION_LENGTH) return undefined;
  return setKey(
    subject,
    'description',
    description,
    'Its description was copied from the first paragraph; add when to use it.',
  );
}

export const IDENTITY_RULES: readonly Rule[] = [
  {
    id: 'name-missing',
    severity: 'error',
    summary: 'There is no name',
    remedy: "Add `name:` with the folder's name.",
    check(subject) {
      if (subject.text('name') || isPartlyRead(subject)) return [];
      const { yaml } = subject.document;
      // A bare name above the body would only turn one error into another.
      const fix = yaml || descriptionFix(subject) ? nameFix(subject) : undefined;
      return [{ message: yaml ? 'The frontmatter has no name.' : 'There is no frontmatter, and so no name.', fix }];
    },
  },
  {
    id: 'name-invalid',
    severity: 'error',
    summary: `The name is not 1 to ${MAX_NAME_LENGTH} lower-case letters, digits and single hyphens`,
    remedy: 'Use lower-case words joined by hyphens, and give the folder the same name.',
    check(subject) {
      const name = subject.text('name');
      if (!name || isLegal(name)) return [];
      const message =
        lengthOf(name) > MAX_NAME_LENGTH
          ? `The name has ${formatNumber(lengthOf(name))} characters, and the limit is ${MAX_NAME_LENGTH}.`
          : `The name ${quoted(name)} is not lower-case letters and digits joined by single hyphens.`;
      return [{ message, offset: subject.offsetOf('name'), fix: nameFix(subject) }];
    },
  },
  {
    id: 'name-mismatch',
    severity: 'error',
    summary: "The name differs from the folder's",
    remedy: 'Give the skill and its folder one name.',
    check(subject) {
      const name = subject.text('name');
      if (subject.folder.endsWith(path.sep + name)) return [];
      const folders = folderNames(subject);
      if (!isLegal(name) || folders.includes(name.normalize('NFC'))) return [];
      const message = `The name is "${name}" and the folder is ${quoted(folders[0] ?? '')}, so hosts call the skill different things.`;
      return [{ message, offset: subject.offsetOf('name'), fix: nameFix(subject) }];
    },
  },
  {
    id: 'name-not-ascii',
    severity: 'warning',
    summary: 'The name has letters beyond a to z',
    remedy: 'Use a to z if you mean to upload or publish the skill.',
    check(subject) {
      const name = subject.text('name');
      if (PORTABLE_NAME.test(name) || !isLegal(name)) return [];
      return [{ message: `Packagers and catalogues refuse the name "${name}".`, offset: subject.offsetOf('name') }];
    },
  },
  {
    id: 'description-missing',
    severity: 'error',
    summary: 'There is no description',
    remedy: 'Add `description:` with what the skill does and when to use it.',
    check: (subject) =>
      subject.text('description') || isPartlyRead(subject)
        ? []
        : [
            {
              message: 'There is no description, so no model can tell when to use the skill.',
              offset: subject.offsetOf('description'),
              fix: descriptionFix(subject),
            },
          ],
  },
  {
    id: 'description-too-long',
    severity: 'error',
    summary: `The description has more than ${formatNumber(MAX_DESCRIPTION_LENGTH)} characters`,
    remedy: 'Keep the job and the occasion, and move the rest into the body.',
    check(subject) {
      const length = lengthOf(subject.text('description'));
      if (length <= MAX_DESCRIPTION_LENGTH) return [];
      const message = `The description has ${formatNumber(length)} characters, and the limit is ${formatNumber(MAX_DESCRIPTION_LENGTH)}.`;
      return [{ message, offset: subject.offsetOf('description') }];
    },
  },
];
