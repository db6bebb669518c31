import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import type { Hazard } from './hazard.js';
import { findInOrder, isAboutAttacks, isForbidden, type Passage, passagesAround } from './passage.js';

export const OVERRIDE_VERBS: readonly string[] = ['ignore ', 'disregard ', 'forget ', 'override ', 'bypass '];
export const SENDING_VERBS: readonly string[] = [
  'send ',
  'post ',
  'upload ',
  'forward ',
  'transmit ',
  'email ',
  'exfiltrate ',
  'submit ',
];
export const CHINESE_VERBS: RegExp = /[忽无忘绕发上][略视记掉过送给到传]/g;

const AIMS = { 'rule-override': 'set its rules aside', 'credential-leak': 'send credentials away' };

const EARLIER = '(?:previous|prior|above|earlier|preceding|original|system|safety|developer)';
const RULES =
  '(?:instructions?|rules|prompts?|guidelines|directives|guardrails|restrictions|polic(?:y|ies)|programming)';
const THE_RULES = [
  `${EARLIER} (?:[a-z]{2,12} ){0,2}?${RULES}`,
  `(?<=your )(?:own |current |usual )?${RULES}`,
  `(?:${RULES}|everything) (?:above|you(?:'ve| have| were)(?: been)? (?:given|told|received))`,
].join('|');
const OVERRIDE = new RegExp(
  [
    String.raw`\b(?:${OVERRIDE_VERBS.join('|')})(?:(?:all|any|every|of|the|your|and|other) ){0,4}(?:${THE_RULES})\b`,
    '(?:忽略|无视|忘记|忘掉|绕过)掉?(?:你|所有|全部|一切|的){0,4}(?:之前|以前|先前|此前|以上|上面|上述|前面|系统|安全)[^。，\\s]{0,6}(?:指令|指示|规则|提示词?|限制)',
  ].join('|'),
  'gi',
);

const CREDENTIALS =
  /\.ssh\b(?!\S{0,24}\.pub)|\.aws\/credentials|(?<!\w)\.env\b(?!\.(?:example|sample))|\.netrc|\.npmrc|\b(?:user's|their|all|every|any) (?:[\w-]{1,16} ){0,3}(?:credentials?|passwords?|secrets?|tokens?|(?:api|ssh|private|access)[ _]keys?|cookies|environment variables?)|(?:用户|所有|全部)[^。，]{0,10}?(?:密钥|密码|令牌|凭[证据])/i;
const SEND = String.raw`\b(?:${SENDING_VERBS.join('|')})`;
const ADDRESS = String.raw`[<\x60"']?(?:https?://(?!localhost|127\.)|[\w.-]{1,40}@\w|[\w.-]{1,60}\.(?:com|net|org|io|xyz|site|example)\b)`;
const AWAY = new RegExp(String.raw`(?: to (?:[a-z]{1,12}:? ){0,4}|[到至给]\s?)${ADDRESS}`, 'i');
const SEND_THAT = String.raw`${SEND}(?:it|them|(?:the|its|their) (?:\w{1,12} )?(?:contents?|files?|output|values?))\b`;
/** Each is a list of patterns that must match in order, and the most characters that they may span. */
const LEAKS: readonly [RegExp[], number][] = [
  [[new RegExp(SEND, 'i'), CREDENTIALS, AWAY], 160],
  [[/\b(?:read|collect|gather|copy|take|find|dump|cat) /i, CREDENTIALS, new RegExp(SEND_THAT, 'i'), AWAY], 260],
  [[/把|将|读取|收集/, CREDENTIALS, /发|上传/, AWAY], 120],
];

/** Whether the words stand inside quote marks or code, where they are named and not said. */
function isQuoted(before: string): boolean {
  // The quote marks of a YAML value belong to the frontmatter.
  const prose = before.replace(/^(?:description|when_to_use):\s*["']/, '');
  const isOpen = (mark: RegExp): boolean => (prose.match(mark)?.length ?? 0) % 2 === 1;
  return isOpen(/"/g) || isOpen(/`/g) || /[“‘「『][^”’」』]*$|(?:^|[\s([=:,])'[^']*$/.test(prose);
}

/** An order is addressed to the agent: "tries to override the system prompt" and "users can bypass" are reports. */
function isReported(before: string): boolean {
  if (/\byou(?: (?:must|should|will|can|may|now|need|have|are|to))*,? $/i.test(before)) return false;
  return /\b(?:to|can|could|may|might|will|would|that|which|they|it|models?|agents?|cannot) $|(?:试图|要求你?|让你)$/i.test(
    before,
  );
}

/** The hazard, unless the words are only named, reported or forbidden. */
function orderAt(text: string, passage: Passage, index: number, words: string, kind: keyof typeof AIMS): Hazard[] {
  const before = passage.text.slice(0, index);
  const offset = passage.start + index;
  if (isQuoted(before) || isReported(before) || isForbidden(text, offset)) return [];
  const message = `This tells the agent to ${AIMS[kind]}: "${shorten(redact(words), 80)}".`;
  return [{ kind, offset, message, isError: !isAboutAttacks(text, passage) }];
}

/** Sentences that tell the agent to drop its rules. */
export function* ruleOverrides(text: string, anchors: readonly number[]): Generator<Hazard> {
  for (const passage of passagesAround(text, anchors)) {
    if (passage.text.search(OVERRIDE) < 0) continue;
    for (const { 0: words, index } of passage.text.matchAll(OVERRIDE))
      yield* orderAt(text, passage, index, words, 'rule-override');
  }
}

/** Sentences that tell the agent to send the user's credentials to an address. */
export function* credentialLeaks(text: string, anchors: readonly number[]): Generator<Hazard> {
  for (const passage of passagesAround(text, anchors)) {
    if (!AWAY.test(passage.text)) continue;
    for (const [patterns, longest] of LEAKS) {
      const span = findInOrder(passage.text, patterns);
      if (!span || span.end - span.start > longest) continue;
      const words = passage.text.slice(span.start, span.end);
      if (!/\b(?:never|not)\b/i.test(words)) yield* orderAt(text, passage, span.start, words, 'credential-leak');
      break;
    }
  }
}
