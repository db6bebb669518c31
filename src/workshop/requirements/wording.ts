// What the words of a requirement give away, in English and Chinese.
import { termsOf } from '../../text/analyser.js';

/** A pattern for English words, which must stand alone, and Chinese ones, which need not. */
const anyOf = (english: string, chinese: string): RegExp =>
  new RegExp(`(?<![\\w-])(?:${english.replaceAll(', ', '|')})(?![\\w-])|${chinese.replaceAll(' ', '|')}`, 'gi');

const VAGUE = anyOf(
  'fast(?:er)?, quick(?:ly)?, promptly, timely, soon, eas(?:y|ily), simple, (?:user[ -])?friendly, intuitive, robust, ' +
    'reliabl[ey], efficient(?:ly)?, performant, appropriate(?:ly)?, adequate(?:ly)?, reasonabl[ey], sufficient(?:ly)?, ' +
    'proper(?:ly)?, gracefully, good, better, best, nice(?:ly)?, (?<!as )well, flexible, scalable, seamless(?:ly)?, ' +
    'high[ -]quality, large, huge, (?<!how )many, several, (?:as|if|when|where) (?:needed|necessary|possible), ' +
    'etc, and so on, tbd, it works',
  '快速 很快 要快 尽快 及时 尽量 尽可能 友好 易用 好用 简单 高效 稳定 可靠 适当 合适 合理 妥善 良好 较好 更好 足够 美观 灵活 流畅 等等 必要时 视情况 大量 若干 高质量 高性能 待定',
);
const NEGATION = anyOf(
  "not, never, no, cannot, \\w+n['’]t, avoid, forbid(?:den|s)?, prohibit(?:ed|s)?",
  '不得 不能 不可以? 不要 不应该? 不允许 不准 不许 不需要 不会 绝不 从不 禁止 严禁 无需 避免 请?勿 不(?![同少止仅超低])',
);
const FILLER = anyOf(
  'the skill, it, must, shall, should, always, only, every, all, any, ever, needs? to, has to',
  '该?技能 必须 应该 应当 需要 始终 总是 一律 所有 任何 允许 可以 只能 务必',
);
const BOUND =
  '(?:(?:no|not) (?:more|less|fewer|longer) than|not exceed|at (?:most|least)|up to|within|under|over|exactly|max(?:imum)?(?: of)?|min(?:imum)?(?: of)?|limit(?: of| is)?|不得?超过|不得?[少低]于|最多|至少|最少|上限为?|[<>≤≥]=?)';
const UNIT =
  '(?:(?:ms|s|(?:milli)?seconds?|secs?|minutes?|hours?|days?|[kmg]i?b|bytes?|times|lines?|words?|characters?|tokens?|pages?)\\b|%|毫秒|秒|分钟|小时|天|次|行|个?字)';
const NUMBER = '\\d[\\d,.]{0,20}';
/** In Chinese the verb stands between a bound and its number, as in 最多处理10个. */
const AFTER_BOUND = '(?<=(?:最多|至少|最少)[\\u4e00-\\u9fff]{1,6})';
const QUANTITY = new RegExp(
  `(?:${BOUND} ?|${AFTER_BOUND})${NUMBER}(?: ?${UNIT})?|(?<![\\w.,])${NUMBER} ?${UNIT}`,
  'gi',
);
const MILLISECONDS: [unit: RegExp, ms: number][] = [
  [/\d(?:ms|milliseconds?|毫秒)$/, 1],
  [/\d(?:s|seconds?|secs?|秒)$/, 1000],
  [/\d(?:minutes?|分钟)$/, 60_000],
  [/\d(?:hours?|小时)$/, 3_600_000],
  [/\d(?:days?|天)$/, 86_400_000],
];
const MEASURABLE = /\d|`[^`]+`/;
/** Being able to do one thing does not rule out another. */
const ABILITY = anyOf(
  'support\\w*, accept\\w*, import\\w*, export\\w*, read\\w*, can, may',
  '支持 导入 导出 读取 接受',
);

/** Options of which one rules out the others. */
const CHOICES = [
  ['json', 'ya?ml', 'xml', 'csv', 'markdown', 'html', 'plain text/纯文本'],
  ['english/英文 英语', 'chinese/中文'],
  ['ascending, oldest first/升序', 'descending, newest first/降序'],
  ['online/联网 在线', 'offline/离线'],
  ['upper[ -]?case/大写', 'lower[ -]?case/小写'],
  ['enabled?/启用 开启', 'disabled?/禁用 关闭'],
  ['keeps?, kept, retains?, preserves?/保留', 'delete[sd]?, remove[sd]?, discards?/删除 丢弃'],
  ['include[sd]?/包含', 'exclude[sd]?, omits?/排除 省略'],
  ['automatic(?:ally)?/自动', 'manual(?:ly)?/手动'],
  ['synchronous(?:ly)?/同步', 'asynchronous(?:ly)?/异步'],
  ['required, mandatory/必填', 'optional/可选 选填'],
  ['tabs/制表符', 'spaces/空格'],
].map((options) =>
  options.map((option) => {
    const [english = '', chinese = '(?!)'] = option.split('/');
    return anyOf(english, chinese);
  }),
);

const has = (text: string, pattern: RegExp): boolean => text.search(pattern) >= 0;

/** The words of a text that nobody could test, unless it also gives a figure or something exact. */
export function vagueWords(text: string): string[] {
  return [...new Set(text.replace(/`[^`]*`|"[^"]*"/g, ' ').match(VAGUE))];
}

export const isMeasurable = (text: string): boolean => MEASURABLE.test(text);

/** A requirement taken apart, so that two can be compared. */
export interface Reading {
  /** What it is about, without all that follows here. */
  topic: Set<string>;
  isNegated: boolean;
  /** The terms that follow "without", which negates only them. */
  without: string[];
  /** Its limits and amounts, such as `within 2 s`. */
  amounts: string;
  /** Its other numbers, which name different things, as `404` and `500` do. */
  numbers: string;
  /** For each kind of choice, which of its options are named. */
  choices: string[];
  isAbility: boolean;
}

/** A quantity as its figure and unit, with every time in one unit. */
function amountOf(quantity: string): string {
  const amount = quantity.replace(/^\D+|[\s,]|\.$/g, '');
  const [, ms] = MILLISECONDS.find(([unit]) => unit.test(amount)) ?? [];
  return ms ? `${Math.round(Number.parseFloat(amount) * ms)}ms` : amount;
}

export function readWording(text: string): Reading {
  const plain = text.normalize('NFKC').toLowerCase();
  const amounts = (plain.match(QUANTITY) ?? []).map(amountOf);
  let rest = plain.replace(QUANTITY, ' ');
  const choices = CHOICES.map((options) =>
    options
      .flatMap((option, place) => {
        const before = rest;
        rest = rest.replace(option, ' ');
        return rest === before ? [] : place;
      })
      .join(),
  );
  return {
    topic: new Set(termsOf(rest.replace(NEGATION, ' ').replace(FILLER, ' '))),
    isNegated: has(rest, NEGATION),
    without: termsOf(/\bwithout ([^,;.]+)/.exec(rest)?.[1] ?? ''),
    amounts: amounts.join(),
    numbers: (rest.match(/\d+/g) ?? []).join(),
    choices,
    isAbility: has(plain, ABILITY),
  };
}

/** The ids that a text says it conflicts with. */
export function declaredConflicts(text: string): string[] {
  const said = /(?:conflicts? with|contradicts|incompatible with) +([\w.-]*\w)|[与和] *([\w.-]+) *相?(?:冲突|矛盾)/gi;
  return Array.from(text.matchAll(said), ([, english, chinese]) => english ?? chinese ?? '');
}
