// The words by which a sentence shows what it does for the agent.
import { applyEdits } from '../../text/edits.js';

export const CONDITION: RegExp = /\b(?:if|when|unless|otherwise|in case|depending on)\b|如果|若|否则|当.{0,80}时|一旦/i;
export const ALTERNATIVE: RegExp =
  /\b(?:fall(?:s|ing)? ?back|instead|otherwise|alternative(?:ly)?|work ?around|(?:is|are)n't (?:available|installed)|not (?:available|installed|found|present)|unavailable|missing)\b|改用|退而|备选|降级|不可用|缺少|否则/i;
export const ASKING: RegExp =
  /\b(?:ask|confirm|clarify|check with)\b.{0,60}\b(?:user|them|before|which|what|whether|for)\b|询问|向用户|请用户|先确认/i;
export const LIMIT: RegExp =
  /\b(?:not (?:for|meant|intended|suitable|supported)|do(?:es)? not (?:use|cover|handle|support)|don't use|out of scope|limitations?|when not to|cannot)\b|不适用|不支持|不负责|局限/i;
export const FAILURE: RegExp =
  /\b(?:errors?|fail(?:s|ed|ures?|ing)?|invalid|exceptions?|time ?outs?|times out|denied|corrupt\w*|crash\w*|non-zero|troubleshoot\w*|pitfalls?|gotchas?|mistakes?)\b|失败|错误|报错|异常|超时/i;
export const REACTION: RegExp =
  /\b(?:retry|stop|report|tell|show|check|fix|re-?run|abort|roll ?back|restore|ask|skip|install|use|run|return|raise|set)\b|重试|停止|告知|提示|检查|回滚|报告/i;
export const PROHIBITION: RegExp = /\b(?:never|do not|don't|must not|avoid|stop)\b|不要|禁止|不得|切勿|停止/i;
export const VERIFYING: RegExp =
  /\b(?:verify|validate|check (?:that|the (?:result|output)s?)|confirm that|make sure|ensure|double-check|done when|success criteria|checklist|verification)\b|验证|校验|核对|确保|检查/i;
export const RESULT: RegExp =
  /\b(?:outputs?|returns?|produces?|reports?|results?|deliver\w*|respond|reply|write|save|summar\w+)\b|输出|返回|生成|交付|汇报/i;
export const REQUEST: RegExp = /\b(?:input|request|user|prompt|given|before)\b|输入|用户|请求/i;
export const INPUTS: RegExp =
  /\b(?:inputs?|arguments?|parameters?|options?|prerequisites?|requires?|requirements?|install|configur\w+|environment variables?)\b|输入|参数|前提|依赖|安装/i;
export const EXAMPLE: RegExp = /\b(?:examples?|samples?|usage|for instance|quick ?start)\b|e\.g\.|示例|例如|样例|用法/i;

const CUES = [
  CONDITION,
  ALTERNATIVE,
  ASKING,
  LIMIT,
  FAILURE,
  REACTION,
  PROHIBITION,
  VERIFYING,
  RESULT,
  REQUEST,
  INPUTS,
  EXAMPLE,
];
const LONGEST_RUN = 4;
/** A longer stretch of Chinese is a clause. */
const isCueWord = (word: string): boolean => !/[\u4e00-\u9fff]{5}/.test(word) && CUES.some((cue) => cue.test(word));

/** The text without any run of such words that is too long to be a sentence's own. */
export function withoutRunsOfCues(text: string): string {
  const runs: RegExpExecArray[][] = [[]];
  for (const word of text.matchAll(/[\p{L}'-]+|[.!?。;；]/gu)) {
    if (isCueWord(word[0])) runs.at(-1)?.push(word);
    else if (!/^(?:the|a|an)$/i.test(word[0])) runs.push([]);
  }
  const padding = runs.filter((run) => run.length > LONGEST_RUN).flat();
  return applyEdits(
    text,
    padding.map(({ 0: word, index }) => ({ start: index, end: index + word.length, text: '' })),
  );
}
