// The optional keys of the specification, and those that hosts add.
import { isMapping } from '../../files/data.js';
import type { HostId } from '../../hosts/host.js';
import type { KeyShape } from '../../hosts/profile.js';
import { hostsWhere, PROFILES } from '../../hosts/profiles.js';
import { HOSTS } from '../../hosts/table.js';
import { asFlag } from '../../skill/fields.js';
import { formatNumber, listOf, shorten } from '../../text/format.js';
import { meantWord } from '../../text/slips.js';
import type { Problem, Rule } from '../rule.js';
import type { Subject } from '../subject.js';
import { hostsThatDrop } from './file.js';

const SPECIFIED = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
/** Keys that our own router reads. */
const OURS = ['triggers', 'tags'];
const MAX_COMPATIBILITY_LENGTH = 500;
const HOST_KEYS = new Map(Object.values(PROFILES).flatMap(({ keys = {} }) => Object.entries(keys)));
const KNOWN = [...SPECIFIED, ...HOST_KEYS.keys(), ...OURS];

const readersOf = (key: string): HostId[] => hostsWhere(({ keys = {} }) => Object.hasOwn(keys, key));
const isScalar = (value: unknown): boolean => typeof value !== 'object';

const misspeltKey = (key: string): string | undefined => (KNOWN.includes(key) ? undefined : meantWord(key, KNOWN));

/** The key among these that is a slip for `description`. */
export const misspeltDescription = (keys: readonly string[]): string | undefined =>
  keys.find((key) => misspeltKey(key) === 'description');

/** What the value should have been, if it does not have the shape. */
function expectation(shape: KeyShape, value: unknown): string | undefined {
  if (shape === 'flag') return asFlag(value) === undefined ? 'true or false' : undefined;
  if (shape === 'text') return isScalar(value) ? undefined : 'text';
  if (shape === 'texts') return [value].flat().every(isScalar) ? undefined : 'text or a list of texts';
  if (shape === 'mapping') return isMapping(value) ? undefined : 'a mapping';
  return shape.includes(String(value)) ? undefined : listOf(shape, 'or');
}

/** A check of one key's value, which is passed over where the key is absent or empty. */
function ofKey(
  key: string,
  judge: (value: NonNullable<unknown>) => Omit<Problem, 'offset'> | undefined,
): Rule['check'] {
  return (subject) => {
    const value = subject.document.frontmatter[key];
    const problem = value == null ? undefined : judge(value);
    return problem ? [{ ...problem, offset: subject.offsetOf(key) }] : [];
  };
}

const keysOf = ({ document }: Subject): string[] => Object.keys(document.frontmatter);

export const KEY_RULES: readonly Rule[] = [
  {
    id: 'compatibility-invalid',
    severity: 'error',
    summary: `\`compatibility\` is not a text of 1 to ${MAX_COMPATIBILITY_LENGTH} characters`,
    remedy: 'Say in a sentence or two what the environment must offer.',
    check: ofKey('compatibility', (value) => {
      if (!isScalar(value))
        return { message: 'The "compatibility" is a list or a mapping, not a text.', severity: 'warning' };
      const { length } = [...String(value).trim()];
      if (length > 0 && length <= MAX_COMPATIBILITY_LENGTH) return undefined;
      return {
        message: `The "compatibility" has ${formatNumber(length)} characters, and may have 1 to ${MAX_COMPATIBILITY_LENGTH}.`,
      };
    }),
  },
  {
    id: 'metadata-invalid',
    severity: 'error',
    summary: '`metadata` is not a mapping',
    remedy: 'Write indented `key: value` lines under it.',
    check: ofKey('metadata', (value) => {
      if (isMapping(value)) return undefined;
      const titles = hostsThatDrop('metadata-not-mapping').map((host) => HOSTS[host].title);
      return { message: `The "metadata" is not a mapping, for which ${listOf(titles)} drops the skill.` };
    }),
  },
  {
    id: 'metadata-not-text',
    severity: 'info',
    summary: 'A value in `metadata` is not a text',
    remedy: 'Quote the values, unless a host of yours asks for more.',
    check: ofKey('metadata', (value) => {
      const keys = isMapping(value) ? Object.keys(value).filter((key) => typeof value[key] !== 'string') : [];
      if (keys.length === 0) return undefined;
      return { message: `Strict validators want only texts in "metadata", unlike ${shorten(listOf(keys), 80)}.` };
    }),
  },
  {
    id: 'allowed-tools-list',
    severity: 'info',
    summary: '`allowed-tools` is not one text',
    remedy: 'Write the tools on one line, with spaces between.',
    check: ofKey('allowed-tools', (value) =>
      isScalar(value)
        ? undefined
        : { message: 'The specification wants "allowed-tools" as one text, and some publishers refuse a list.' },
    ),
  },
  {
    id: 'key-value',
    severity: 'warning',
    summary: "A host's key has a value that the host does not take",
    remedy: 'Correct the value, or remove the key.',
    check: (subject) =>
      Object.entries(subject.document.frontmatter).flatMap(([key, value]) => {
        const shape = HOST_KEYS.get(key);
        const expected = shape && value != null && expectation(shape, value);
        return expected
          ? [{ message: `The "${key}" should be ${expected}.`, offset: subject.offsetOf(key), hosts: readersOf(key) }]
          : [];
      }),
  },
  {
    id: 'key-misspelt',
    severity: 'warning',
    summary: 'A key is nearly one that hosts read',
    remedy: 'Correct the spelling.',
    check: (subject) =>
      keysOf(subject).flatMap((key) => {
        const meant = misspeltKey(key);
        return meant
          ? [{ message: `No host reads "${key}". Did you mean "${meant}"?`, offset: subject.offsetOf(key) }]
          : [];
      }),
  },
  {
    id: 'key-unknown',
    severity: 'info',
    summary: 'No host reads a key or, under `--host`, that host does not',
    remedy: 'Move it under `metadata`: uploads to some hosts refuse any other key.',
    check(subject, { host }) {
      const isRead = (key: string): boolean =>
        host ? SPECIFIED.includes(key) || OURS.includes(key) || readersOf(key).includes(host) : KNOWN.includes(key);
      const [first, ...rest] = keysOf(subject).filter((key) => !isRead(key) && !misspeltKey(key));
      if (first === undefined) return [];
      const keys = shorten(
        listOf(
          [first, ...rest].map((key) => `"${key}"`),
          'or',
        ),
        160,
      );
      const message = host ? `${HOSTS[host].title} does not read ${keys}.` : `No host reads ${keys}.`;
      return [{ message, offset: subject.offsetOf(first) }];
    },
  },
];
