// The dimensions that rest on what the body tells the agent.
import { count } from '../../text/format.js';
import { type Criterion, criterion, type Material } from './criterion.js';
import type { Block } from './substance.js';

const CONDITION = /\b(?:if|when|unless|otherwise|in case|depending on)\b|如果|若|否则|当.*时|一旦/i;
const ALTERNATIVE =
  /\b(?:fall(?:s|ing)? ?back|instead|otherwise|alternative(?:ly)?|work ?around|(?:is|are)n't (?:available|installed)|not (?:available|installed|found|present)|unavailable|missing)\b|改用|退而|备选|降级|不可用|缺少|否则/i;
const ASKING =
  /\b(?:ask|confirm|clarify|check with)\b.{0,60}\b(?:user|them|before|which|what|whether|for)\b|询问|向用户|请用户|先确认/i;
const LIMIT =
  /\b(?:not (?:for|meant|intended|suitable|supported)|do(?:es)? not (?:use|cover|handle|support)|don't use|out of scope|limitations?|when not to|cannot)\b|不适用|不支持|不负责|局限/i;
const FAILURE =
  /\b(?:errors?|fail(?:s|ed|ures?|ing)?|invalid|exceptions?|time ?outs?|times out|denied|corrupt\w*|crash\w*|non-zero|troubleshoot\w*|pitfalls?|gotchas?|mistakes?)\b|失败|错误|报错|异常|超时/i;
const REACTION =
  /\b(?:retry|stop|report|tell|show|check|fix|re-?run|abort|roll ?back|restore|ask|skip|install|use|run|return|raise|set)\b|重试|停止|告知|提示|检查|回滚|报告/i;
const PROHIBITION = /\b(?:never|do not|don't|must not|avoid|stop)\b|不要|禁止|不得|切勿|停止/i;
const VERIFYING =
  /\b(?:verify|validate|check that|confirm that|make sure|ensure|double-check|done when|success criteria|checklist|verification)\b|验证|校验|核对|确保|检查/i;
const RESULT =
  /\b(?:outputs?|returns?|produces?|reports?|results?|deliver\w*|respond|reply|write|save|summar\w+)\b|输出|返回|生成|交付|汇报/i;
const REQUEST = /\b(?:input|request|user|prompt|given|before)\b|输入|用户|请求/i;
const INPUTS =
  /\b(?:inputs?|arguments?|parameters?|options?|prerequisites?|requires?|requirements?|install|configur\w+|environment variables?)\b|输入|参数|前提|依赖|安装/i;
const EXAMPLE = /\b(?:examples?|samples?|usage|for instance|quick ?start)\b|e\.g\.|示例|例如|样例|用法/i;
const NUMBERED_HEADING = /^\W{0,3}(?:(?:step|phase|stage) \d|\d+[.):]|第[一二三四五六七八九\d]步|步骤)/i;

/** The sentences and rows that fit every pattern, by their own words or by the heading that they stand under. */
function saying({ blocks }: Material, ...patterns: RegExp[]): Block[] {
  return blocks.filter(
    ({ kind, text, heading }) =>
      kind !== 'code' && patterns.every((pattern) => pattern.test(text) || pattern.test(heading)),
  );
}

/** Full points for `enough` of the things found. */
function counted(
  points: number,
  found: { length: number },
  enough: number,
  noun: [string, string],
  advice: string,
): Criterion {
  return criterion(
    points,
    found.length / enough,
    found.length > 0 ? count(found.length, ...noun) : `no ${noun[0]}`,
    advice,
  );
}

export function workflowClarity(material: Material): Criterion[] {
  const { blocks } = material;
  const stages = new Set(blocks.map(({ heading }) => heading).filter((heading) => NUMBERED_HEADING.test(heading)));
  const steps = [...blocks.filter(({ kind }) => kind === 'step'), ...stages];
  return [
    counted(4, steps, 3, ['numbered step', 'numbered steps'], 'Number the steps, one action each.'),
    counted(
      2,
      blocks.filter(({ hasCode }) => hasCode),
      2,
      ['exact command or name', 'exact commands or names'],
      'Name the exact commands, files or fields.',
    ),
    counted(
      2,
      saying(material, CONDITION),
      2,
      ['decision', 'decisions'],
      'Say how to choose where there is more than one way.',
    ),
    counted(
      2,
      saying(material, RESULT),
      1,
      ['mention of the result', 'mentions of the result'],
      'Say what the agent hands back at the end.',
    ),
  ];
}

export function fallbacks(material: Material): Criterion[] {
  const limits = [...saying(material, LIMIT), ...(LIMIT.test(material.description) ? [material.description] : [])];
  return [
    counted(
      6,
      saying(material, CONDITION, ALTERNATIVE),
      2,
      ['fallback', 'fallbacks'],
      'Say what to do if a tool or an input is missing.',
    ),
    counted(
      2,
      saying(material, ASKING),
      1,
      ['point at which to ask', 'points at which to ask'],
      'Say when to ask the user.',
    ),
    counted(2, limits, 1, ['stated limit', 'stated limits'], 'Say what the skill does not cover, and what does.'),
  ];
}

export function errorHandling(material: Material): Criterion[] {
  return [
    counted(
      6,
      saying(material, FAILURE, REACTION),
      2,
      ['failure with a response', 'failures with a response'],
      'Name the likeliest failures, each with what to do.',
    ),
    counted(
      2,
      saying(material, VERIFYING),
      1,
      ['check of the work', 'checks of the work'],
      'Add a step that checks the work.',
    ),
    counted(
      2,
      saying(material, PROHIBITION),
      1,
      ['thing never to do', 'things never to do'],
      'Say what must never happen, and when to stop.',
    ),
  ];
}

export function examples({ blocks }: Material): Criterion[] {
  const shown = blocks.filter(({ text, heading, outerHeading, kind }) =>
    EXAMPLE.test(`${heading} ${outerHeading} ${kind === 'code' ? '' : text}`),
  );
  const words = shown.map(({ text, heading }) => `${heading} ${text}`).join(' ');
  const isPaired = REQUEST.test(words) && RESULT.test(words);
  return [
    counted(4, shown, 2, ['passage of example', 'passages of example'], 'Add a worked example.'),
    counted(
      3,
      blocks.filter(({ kind }) => kind === 'code'),
      2,
      ['code block', 'code blocks'],
      'Show a real command or output in a code block.',
    ),
    criterion(
      3,
      isPaired,
      isPaired ? 'a request with its result' : '',
      'Show a real request together with the result that it should give.',
    ),
  ];
}

export const successChecks = (material: Material): Criterion =>
  counted(
    3,
    saying(material, VERIFYING),
    1,
    ['test of success in the body', 'tests of success in the body'],
    'Say how to tell that the job is done.',
  );

export const statedInputs = (material: Material): Criterion =>
  counted(
    3,
    saying(material, INPUTS),
    1,
    ['statement of what it needs', 'statements of what it needs'],
    'Say which inputs and programs the skill needs.',
  );
