// The file itself: its name, its encoding, and the faults that the tolerant reader read past.
import path from 'node:path';
import type { Defect, HostId } from '../../hosts/host.js';
import { hostsWhere } from '../../hosts/profiles.js';
import { HOSTS } from '../../hosts/table.js';
import { SKILL_FILE } from '../../skill/document.js';
import type { Fault, FaultKind } from '../../skill/fault.js';
import { formatNumber } from '../../text/format.js';
import { MAX_ENTRIES } from '../inventory.js';
import { MAX_LINE_LENGTH, MAX_MARKDOWN_LENGTH, unparsedFrom } from '../markdown.js';
import type { Fix, Problem, Rule } from '../rule.js';

export function hostsThatDrop(defect: Defect): HostId[] {
  return Object.values(HOSTS)
    .filter(({ discovery }) => discovery.drops.includes(defect))
    .map(({ id }) => id);
}

function problemOf({ kind, message, offset, edit }: Fault): Problem {
  const isEncoding = kind === 'byte-order-mark' || kind === 'utf-16';
  const fix: Fix | undefined = isEncoding ? { kind: 'save-as-utf-8' } : edit && { kind: 'edit', edit };
  return { message, offset, fix, hosts: kind === 'byte-order-mark' ? hostsThatDrop(kind) : undefined };
}

function faultRule(id: string, kinds: readonly FaultKind[], summary: string, remedy: string): Rule {
  return {
    id,
    severity: 'error',
    summary,
    remedy,
    check: ({ document }) => document.faults.filter(({ kind }) => kinds.includes(kind)).map(problemOf),
  };
}

export const FILE_RULES: readonly Rule[] = [
  {
    id: 'file-name',
    severity: 'error',
    summary: 'The file is not called SKILL.md, in capitals',
    remedy: 'Rename it to SKILL.md.',
    check({ found }) {
      const name = path.basename(found.file);
      if (name === SKILL_FILE) return [];
      return [{ message: `Hosts look for SKILL.md and pass over ${name}.`, fix: { kind: 'rename-file' } }];
    },
  },
  {
    id: 'file-linked',
    severity: 'error',
    summary: 'SKILL.md is a symbolic link',
    remedy: 'Link the whole folder, or put the file itself here.',
    check: ({ found }) =>
      found.linkedFile
        ? [
            {
              message: 'SKILL.md is a symbolic link, which not every host follows.',
              hosts: hostsThatDrop('linked-file'),
            },
          ]
        : [],
  },
  faultRule(
    'file-encoding',
    ['byte-order-mark', 'utf-16', 'not-utf-8'],
    'The file is not plain UTF-8',
    'Save it as UTF-8 without a byte order mark.',
  ),
  faultRule(
    'file-line-ends',
    ['line-ends'],
    'Lines end in a carriage return alone',
    'Save it with LF or CRLF line ends.',
  ),
  {
    id: 'file-unchecked',
    severity: 'warning',
    summary: 'A part of the skill is past a limit or cannot be read',
    remedy: 'Split it, or leave it out of the skill.',
    check(subject) {
      const pages = [subject.main, ...subject.others.values()].filter(({ file }) => /\.md$/i.test(file));
      const long = pages.map((page) => ({ page, offset: unparsedFrom(page.text) })).filter(({ offset }) => offset >= 0);
      return [
        ...long.map((where) => ({
          ...where,
          message: `Links from here on were not checked: a line may have ${formatNumber(MAX_LINE_LENGTH)} characters, and a page about ${formatNumber(MAX_MARKDOWN_LENGTH)}.`,
        })),
        ...subject.unread.map(({ path: file, message }) => ({ file, message: `Not checked: ${message}` })),
        ...subject.inventory.unlisted.map((file) => ({
          file,
          message: `This folder cannot be listed, or takes the skill past ${formatNumber(MAX_ENTRIES)} files, and was not checked.`,
        })),
      ];
    },
  },
  faultRule(
    'frontmatter-fence',
    ['fence-misplaced', 'fence-unclosed'],
    'The frontmatter does not stand between two lines of three dashes at the very top',
    'Begin the file with `---`, and end the frontmatter with another.',
  ),
  faultRule(
    'yaml-invalid',
    ['yaml-invalid'],
    'The frontmatter is not valid YAML',
    'Put the value in double quotes, and indent with spaces.',
  ),
  faultRule(
    'yaml-limit',
    ['yaml-limit'],
    'The frontmatter is too long, too deep or has too many aliases',
    'Move bulky data into a file beside SKILL.md.',
  ),
  faultRule('yaml-key-repeated', ['key-repeated'], 'A key appears twice', 'Keep one of the two.'),
  faultRule('yaml-key-case', ['key-case'], 'A key is written with capitals', 'Write the key in lower case.'),
  faultRule(
    'yaml-text-lost',
    ['text-cut-by-comment'],
    'YAML takes part of a sentence for a comment',
    'Put the value in double quotes.',
  ),
  faultRule(
    'yaml-not-text',
    ['value-not-text'],
    'YAML reads a text as a number, a list or a mapping',
    'Put the value in double quotes.',
  ),
  {
    id: 'yaml-dashes',
    severity: 'warning',
    summary: 'Three dashes stand inside the frontmatter',
    remedy: 'Use one dash, or other words.',
    check({ document: { text, yaml } }) {
      const found = yaml ? text.slice(yaml.start, yaml.end).indexOf('---') : -1;
      if (!yaml || found < 0) return [];
      const message = 'Not every host reads the frontmatter past these three dashes.';
      return [{ message, offset: yaml.start + found, hosts: hostsWhere((profile) => profile.cutsAtDashes) }];
    },
  },
];
