// What is refused by its path alone.
import { isPrivateOriginal, withoutCopyMarks } from '../../files/private-names.js';
import { WORKSPACE_MARKER } from '../../workspace/marker.js';
import { type Problem, problemAt } from '../problem.js';

const MAX_PATH_BYTES = 240;
export const MOVE_IT_OUT = 'Move it out of the skill.';
const IF_ZIPPED = 'Unpack an archive on the system that made it, and name the folder. Otherwise rename it.';

const anyOf = (patterns: readonly RegExp[], flags = 'i'): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const UNSAFE = /(?:^|\/)\.{0,2}(?:\/|$)|^[a-z]:|[\\\0]/i;
const UNPORTABLE = anyOf([
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it refuses
  /[<>:"|?*\x01-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffd]/,
  /[. ](?:\/|$)/,
  /(?:^|\/)(?:con|prn|aux|nul|com[1-9]|lpt[1-9])(?:[./]|$)/,
]);

/** A folder counts only at the top, as `references/memory/` or `scripts/logs/` may well be the skill's subject. */
const PRIVATE_KINDS = [
  {
    code: 'transcript',
    what: 'a transcript',
    pattern: anyOf([
      /^\.?(?:transcripts?|conversations)\/|^\.?sessions\/.*\.jsonl?$|^transcript\.\w+$/,
      /(?:transcript|conversation|session|rollout-|history|chat)[^/]*\.jsonl$/,
    ]),
  },
  {
    code: 'memory',
    what: "an agent's memory or personal settings",
    pattern: /^\.?memor(?:y|ies)(?:\/|\.(?:md|jsonl?)$)|^\.[^/]+\/memor(?:y|ies)\/|\.local\.(?:md|json)$/i,
  },
  {
    code: 'cookies',
    what: 'cookies or a browser session',
    pattern: /cookies?(?:\.(?:txt|json|sqlite|db|jar))?$|cookie-?jar$|storage[_-]?state\.json$|\.har$/i,
  },
  {
    code: 'log',
    what: 'a log',
    pattern: /^\.?logs\/|\.log(?:\.[\d-]+)?(?:\.gz)?$|(?:^|\/)(?:nohup\.out|\.\w+_history)$/i,
  },
  {
    code: 'workspace',
    what: 'workspace material',
    pattern: anyOf([
      /^(?:[^/]+-|\.)?workspace\/|^progress\.md$|(?:^|\/)(?:ledger\.head\.json$|iteration-\d+\/eval-)/,
      new RegExp(`\\${WORKSPACE_MARKER}$`),
    ]),
  },
];
const ANY_PRIVATE_KIND = anyOf(PRIVATE_KINDS.map(({ pattern }) => pattern));

/** Whether the path could lead out of the folder that it is joined to, or is not in its plainest spelling. */
export function isUnsafePath(path: string): boolean {
  return UNSAFE.test(path);
}

export function refusalByName(path: string): Problem | undefined {
  if (isUnsafePath(path))
    return path.startsWith('../')
      ? problemAt(path, 'unsafe_path', "lies outside the skill's folder", 'Take it out of the archive.')
      : problemAt(path, 'unsafe_path', 'is not a plain relative path', 'Rename it.');
  if (UNPORTABLE.test(path))
    return path.includes('\ufffd')
      ? problemAt(path, 'unportable_name', 'has a name that is not UTF-8', IF_ZIPPED)
      : problemAt(path, 'unportable_name', 'has a name that not every system can hold or show', 'Rename it.');
  // No unit of a string takes more than three bytes, which spares most paths the count.
  if (path.length * 3 > MAX_PATH_BYTES && Buffer.byteLength(path) > MAX_PATH_BYTES)
    return problemAt(path, 'unportable_name', `is a path of more than ${MAX_PATH_BYTES} bytes`, 'Shorten it.');
  return privacyByName(path);
}

/** Why a file of this name is private, if it is. No package holds one, so beside a skill it is the user's own. */
export function privacyByName(path: string): Problem | undefined {
  const original = withoutCopyMarks(path);
  const kind = ANY_PRIVATE_KIND.test(original) && PRIVATE_KINDS.find(({ pattern }) => pattern.test(original));
  if (kind) return problemAt(path, kind.code, `is named like ${kind.what}`, `${MOVE_IT_OUT} If it is not, rename it.`);
  if (!isPrivateOriginal(original)) return undefined;
  const hint = `${MOVE_IT_OUT} If it holds no secret, rename it: a template as .env.example, a certificate as .crt.`;
  return problemAt(path, 'private_file', 'is named like a file of keys or credentials', hint);
}
