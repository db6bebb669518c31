// Passwords have no shape, so only their labels show them, and the same labels fill examples and code. The redactor
// takes them all. A file that an agent will work from must lose only those that someone really uses.
import { withoutCopyMarks } from '../files/private-names.js';
import { applyEdits } from '../text/edits.js';
import { findSecrets, REDACTED, STANDARD } from '../text/redact.js';

interface Candidate {
  start: number;
  end: number;
  value: string;
  /** What stands before it on its line. */
  label: string;
}

const MAX_LABEL_LENGTH = 80;
const MAX_VALUE_LENGTH = 512;
const SETTINGS =
  /(?:\.(?:json[c5l]?|ya?ml|toml|ini|cfg|cnf|conf|config|properties|xml|plist|hcl)|(?:^|\/)(?:\.[\w-]+|config|settings))(?:\.(?:local|txt))?$/i;
const PROSE = /\.(?:md|mdx|markdown|rst|adoc|html?)$/i;
const EXAMPLE = new RegExp(
  [
    '(?:^|[/._-])(?:examples?|samples?|templates?|fixtures?|tests?|testdata|evals?|mocks?|schemas?|locales?|i18n)[/._-]',
    String.raw`(?:^|/)(?:references?|docs?|assets)/(?!(?:config|settings)\.)`,
  ].join('|'),
  'i',
);

/** The labels that the redactor leaves alone in running text, and those that stand apart from their values. */
const MORE_SETTINGS = [
  /(?:(?<![a-z])(?:pass|pw)|(?<=[a-z])Pass|(?:password|PASSWORD|Password)(?:[_-][A-Za-z\d]{1,12}|\d))["']?[ \t]{0,16}[:=][ \t]{0,16}["']?([^\s"',]{1,512})/dg,
  /(?:password|passwd|secret)["']?(?:,?\s{1,64}["']?value["']? ?[:=] ?["']?|<\/key>\s{0,64}<string>)([^\s"'<]{1,512})/dgi,
  /(?:password|secret): [|>][+-]?\s{1,64}(\S.{0,512})/dgi,
  /[\w.-]:([^\s:@/"']{1,512})@tcp\(/dg,
];
const OWN_LINE = /^[\s-]*[\w.-]+\s*[:=]\s*$/;

/** It says where the secret is kept, or that one belongs here. */
const STAND_IN = new RegExp(
  [
    String.raw`\$[{(]|\{\{|^\$[A-Z_][A-Z\d_]*$|^\$[a-z_]+$|^\$\w+\$$|^[<{[%(].*[>}\]%)]$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$`,
    String.raw`^[~.]{0,2}/[\w.]+[/.]|^(?:env|file|vault|arn|op|https?):|^(?:process|os)\.env`,
    String.raw`^\W*$|\.\.\.|…|\*\*\*`,
  ].join('|'),
);
const MADE_UP =
  /your|example|sample|dummy|fake|placeholder|redacted|change[_ -]?(?:me|this|it)|replace|[_ -]here|xxx|todo/i;
const COMMON_WORD =
  /^(?:my[_ -]?)?(?:pass(?:word)?|secret|token|(?:api[_ -]?)?key|user(?:name)?|test|true|false|yes|no|on|off|null|none|nil|undefined|string|str|required|optional|inherit|read|write|include|omit|bearer|basic)$/i;
const SENTENCE = /^\p{Lu}\p{Ll}*(?: \S+){2}|\s.*pass(?:word|phrase)|password\s/u;
/** A glossary's English for a Chinese label: a few plain words, of which one names the kind of secret. */
const TRANSLATION =
  /^(?=[a-z ]{0,60}\b(?:pass(?:word|phrase|code)|pin|token|secret|key)s?\b)[a-z]+(?: [a-z]+)+(?=\??(?:["']|\s*$))/i;
const CHINESE_LABEL = /[\u4e00-\u9fff]["']?\s?[:=]\s*["']?$/;
/** These label many things besides secrets, as `pad_token` does, and `sort_key` still more. */
const LOOSE_LABEL = /(?:token|credentials?)\W*$/i;
const ANY_KEY = /(?<!api|access|secret|private|auth|account|signing|encryption|licen[cs]e)_key\W*$/i;
const PUBLIC_LABEL = /public_?key\w*\W*$|\barn:\S*$/i;
/** Such as `Argon2id`, and `address1`. */
const NAME_WITH_DIGITS = new RegExp(`^(?:${STANDARD})|^[a-z_]+\\d$`, 'i');
const EXAMPLE_HOST = /\bexample\.(?:com|org|net)\b/;
/** An address is judged by its host, and its query may hold anything. */
const IN_ADDRESS = /(?::\/\/|[?&][\w-]+=)$/;
/** In code, what follows without quotes is a variable or a type. */
const BEFORE_NAME = /[:=] +$/;
/** What writers put into the passwords of their examples. */
const EXAMPLE_WORD =
  /p[a@4][s$5]{2}|s[e3]cr[e3]t|token|key|test|demo|admin|user|hunter|mock|invalid|wrong|123|abc|xyz/i;

const isMixed = (value: string): boolean => /^\S{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

function candidateAt(text: string, start: number, end: number): Candidate {
  const before = text.slice(Math.max(0, start - MAX_LABEL_LENGTH), start);
  const label = before.slice(before.lastIndexOf('\n') + 1);
  // The user's name in an address is no secret.
  const from = label.endsWith('://') ? start + text.slice(start, end).indexOf(':') + 1 : start;
  return { start: from, end, value: text.slice(from, end), label };
}

/** In a file of settings a value runs to its closing quote, or to the end of its line or its comment. */
function wholeValue(text: string, { start, end, label }: Candidate): Candidate {
  const rest = text.slice(start, start + MAX_VALUE_LENGTH);
  const pattern = label.endsWith('"') ? /^(?:[^"\\\n]|\\.)*(?=")/ : /^.*?(?=[ \t]+#|[ \t]*$)/m;
  const [whole = ''] = (label.endsWith('"') || OWN_LINE.test(label) ? pattern.exec(rest) : undefined) ?? [];
  return candidateAt(text, start, Math.max(end, start + whole.length));
}

function isTranslation(text: string, { start, label }: Candidate): boolean {
  return (
    CHINESE_LABEL.test(label) && TRANSLATION.test(text.slice(start, start + MAX_VALUE_LENGTH).replace(/\n.*/s, ''))
  );
}

function isSetting({ value, label }: Candidate): boolean {
  const opensStructure = !/["']$/.test(label) && /^[[{|>&*!]/.test(value) && !isMixed(value);
  if (opensStructure || STAND_IN.test(value) || [MADE_UP, COMMON_WORD, SENTENCE].some((kind) => kind.test(value)))
    return false;
  if (ANY_KEY.test(label)) return isMixed(value) && /[a-z\d]{16}/i.test(value) && !PUBLIC_LABEL.test(label);
  return !PUBLIC_LABEL.test(label) && (!LOOSE_LABEL.test(label) || isMixed(value));
}

/** In code, only a literal is a password: `token = read()` is none. */
function isLiteral(candidate: Candidate): boolean {
  const { value, label } = candidate;
  const isText =
    /(?:["']|:\/\/|[A-Z]=|\s-p ?|--[\w-]+[ =]|Bearer )$/.test(label) &&
    !/[()[\]{}|\s]|^\$|abc123|xyz|12345/i.test(value);
  return isText && /[\d!@#%^&*]/.test(value) && value.length >= 6 && isSetting(candidate);
}

/** In an example it must look like nothing that a writer would make up, who puts the digits last. */
function isUnlikelyExample(candidate: Candidate): boolean {
  const { value, label } = candidate;
  const isOdd = /^[\w!@#$%^&*+-]{8,}\.?$/.test(value) && /\d[a-z]/i.test(value) && !EXAMPLE_WORD.test(value);
  return isOdd && !LOOSE_LABEL.test(label) && !ANY_KEY.test(label) && isSetting(candidate);
}

function passwordsIn(named: string, text: string): Candidate[] {
  const route = withoutCopyMarks(named);
  const labelled = findSecrets(text).flatMap(({ start, end, certain }) =>
    certain ? [] : candidateAt(text, start, end),
  );
  if (PROSE.test(route) || EXAMPLE.test(route)) return labelled.filter(isUnlikelyExample);
  if (!SETTINGS.test(route)) return labelled.filter((one) => isLiteral(one) || isUnlikelyExample(one));
  const spans = MORE_SETTINGS.flatMap((pattern) => Array.from(text.matchAll(pattern), ({ indices }) => indices?.[1]));
  const more = spans.flatMap((span) => (span ? candidateAt(text, ...span) : []));
  return [...labelled, ...more]
    .map((one) => wholeValue(text, one))
    .filter((one) => isSetting(one) && !isTranslation(text, one));
}

/** Where the first password stands that no writer would make up for an example or a test. */
export function firstRealPassword(route: string, text: string): number | undefined {
  const isCode = ![PROSE, SETTINGS].some((kind) => kind.test(withoutCopyMarks(route)));
  const others = [LOOSE_LABEL, ANY_KEY, IN_ADDRESS, EXAMPLE_HOST, ...(isCode ? [BEFORE_NAME] : [])];
  const isReal = ({ value, label }: Candidate): boolean =>
    isMixed(value) &&
    ![EXAMPLE_WORD, NAME_WITH_DIGITS].some((kind) => kind.test(value)) &&
    !others.some((other) => other.test(label));
  return passwordsIn(route, text).find(isReal)?.start;
}

/** The text of the file at that path in a skill, less the passwords that look to be in use. */
export function withoutPasswords(route: string, text: string): string {
  let covered = 0;
  const edits = passwordsIn(route, text)
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .flatMap(({ start, end }) => {
      if (start < covered) return [];
      covered = end;
      return { start, end, text: REDACTED };
    });
  return applyEdits(text, edits);
}
