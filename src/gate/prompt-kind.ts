// What a prompt's wording says about it. Lists of words, because each pattern that runs costs the hook its compilation.

/** `simple` explains, translates or chats. A `follow-up` goes on with the task before it. */
export type PromptKind = 'simple' | 'follow-up' | 'task';

const list = (words: string): string[] => words.split('|');

/** Openings that say nothing of the request behind them. */
const COURTESIES = list(
  "hi|hello|hey|there|good morning|good afternoon|good evening|good night|bye|goodbye|thanks|thank you|thx|cheers|a lot|so much|that's perfect|that's great|that's all|great|perfect|nice|cool|awesome|well done|good job|sorry|please|just|quick question|briefly|can you|could you|would you|你好|您好|早上好|晚安|再见|谢谢|多谢|辛苦了|请问|请|麻烦|帮我|给我|能不能",
);
const ASSENTS = list(
  'yes|yeah|yep|ok|okay|sure|right|no|nope|wait|stop|oops|hmm|go on|go ahead|continue|proceed|carry on|keep going|retry|looks good|sounds good|lgtm|好的|好吧|是的|不对|不是|可以|继续|等等|重试|嗯',
);
const TELLING = list(
  'explain|translate|define|describe what|describe how|tell me|remind me what|how are you|how do you say|give me a joke|解释|翻译|讲讲|讲个|说说|介绍一下',
);
const QUESTIONS = list(
  "what|what's|whats|who|who's|when|where|which|why|how|is|are|does|do you|did|was|were|什么是|为什么|谁",
);
const CHINESE_QUESTIONS = list('是什么|什么意思|什么区别|怎么说|是谁|翻译成|翻成|译成|天气');
/** In a question, these show that it is about the user's own work. */
const OWN_WORK = list("my|our|we|we're|fail|fails|failing|failed|broken|crash|crashes|wrong|slow|我的|我们|报错|失败");
const JOINERS = list('and|then|also|please|now|you|so|.');
const ACTIONS = list(
  'add|apply|build|change|clean|commit|convert|create|delete|deploy|do|draft|edit|export|fix|generate|implement|install|make|merge|move|produce|publish|push|put|refactor|remove|rename|replace|rewrite|run|save|send|set|update|write',
);
const CHINESE_JOINERS = list('并|然后|再|顺便|帮我|把|后');
const CHINESE_ACTIONS = list(
  '修复|修改|改成|创建|生成|保存|写入|写到|写一|实现|部署|删除|添加|重构|运行|提交|更新|导出',
);
const CONTINUING = list(
  "also|and|but|plus|actually|that's|that is|that was|same|one more|another|what about|how about|再|还有|还要|也|顺便|接着",
);
const BACK_REFERENCES = list(
  'it|them|again|instead|too|as well|that .|this .|those .|that one|that to|that in|the same|the rest|the other|shorter|longer|还是|刚才|上面|重新|改成|换成|它|一点',
);

/** Past this many characters a prompt stands by itself. */
const MAX_FOLLOW_UP_LENGTH = 160;
/** A longer prompt is never only a question, and a request lies at its start. */
const MAX_READ_LENGTH = 600;

/** Lower-case words between single spaces, with each mark that ends a clause as a full stop, and one at the end. */
export function plainWords(text: string): string {
  const spaced = text
    .slice(0, MAX_READ_LENGTH)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[.,;:!?]+(?!\w)|[\n。，；：！？]|([\s"`()]+)/g, (_, gap) => (gap ? ' ' : ' . '));
  return ` ${[...spaced.split(' ').filter(Boolean), '.'].join(' ')} `;
}

/** Chinese has no spaces to show where a word ends. */
const bounded = (phrase: string): string => (phrase.charCodeAt(0) < 128 ? ` ${phrase} ` : phrase);

const hasAny = (words: string, phrases: readonly string[]): boolean =>
  phrases.some((phrase) => words.includes(bounded(phrase)));

function openingOf(words: string, phrases: readonly string[]): string | undefined {
  return phrases.find(
    (phrase) => words.startsWith(phrase, 1) && (phrase.charCodeAt(0) >= 128 || words[phrase.length + 1] === ' '),
  );
}

/** The words after any of these openings. */
function after(words: string, phrases: readonly string[]): string {
  const opening = openingOf(words, ['.', ...phrases]);
  return opening === undefined ? words : after(` ${words.slice(opening.length + 1).trimStart()}`, phrases);
}

/** Whether a later clause asks for work, as in "explain the bug and fix it". */
function asksForWork(words: string): boolean {
  const all = words.split(' ');
  return (
    all.some((word, place) => ACTIONS.includes(word) && JOINERS.includes(all[place - 1] ?? '')) ||
    (hasAny(words, CHINESE_JOINERS) && hasAny(words, CHINESE_ACTIONS))
  );
}

function isSimple(request: string, length: number): boolean {
  const telling = openingOf(request, TELLING);
  if (telling === 'translate' || telling === '翻译' || hasAny(request, ['翻译成'])) {
    // What follows a colon or stands in quotes is the text, so only a file makes this work.
    return !/\w\.[a-z]{2,4}\b|\bfiles?\b|文件|\b(?:and|then) (?:save|write|commit)/.test(request.split(' . ')[0] ?? '');
  }
  if (telling) return !asksForWork(request);
  const isQuestion = openingOf(request, QUESTIONS) !== undefined || hasAny(request, CHINESE_QUESTIONS);
  return isQuestion && length <= MAX_FOLLOW_UP_LENGTH && !hasAny(request, OWN_WORK) && !asksForWork(request);
}

/** What the wording alone makes of a prompt. Whatever it is unsure of is a task. */
export function kindByWording(prompt: string, hasTask: boolean): PromptKind {
  const polite = after(plainWords(prompt), COURTESIES);
  if (polite === ' ') return 'simple';
  const request = after(polite, [...ASSENTS, ...COURTESIES]);
  if (request === ' ') return hasTask ? 'follow-up' : 'simple';
  const isShort = prompt.length <= MAX_FOLLOW_UP_LENGTH;
  if (hasTask && isShort && openingOf(request, CONTINUING)) return 'follow-up';
  if (isSimple(request, prompt.length)) return 'simple';
  return hasTask && isShort && (request !== polite || hasAny(request, BACK_REFERENCES)) ? 'follow-up' : 'task';
}

const REPROACHES = list(
  "should have|should've|should have been|you should|you should be|supposed to|didn't you|did you not|haven't you|aren't you|you didn't|you did not|you never|forgot to|why not",
);
const USING = list('use|used|using|load|loaded|call|called|invoke|invoked');
const REMINDERS = list(
  'skill for that .|skill for this .|skill for it .|you forgot the|you missed the|you ignored the|该用|该使用|该先用|该调用|怎么没用|怎么不用|什么没用|什么不用|什么没有用|什么没有使用|为啥不用|忘了用|忘记用|不是有',
);

/** Whether the user may be saying that a skill should have been used. They must also say "skill", or name one. */
export function soundsLikeCorrection(prompt: string): boolean {
  if (prompt.length > 2 * MAX_FOLLOW_UP_LENGTH) return false;
  const words = plainWords(prompt);
  const reproaches = REPROACHES.filter((phrase) => hasAny(words, [phrase]));
  const aboutUse = reproaches.flatMap((phrase) => USING.map((verb) => `${phrase} ${verb}`));
  return hasAny(words, aboutUse) || hasAny(words, REMINDERS);
}

const COMPLAINTS = list(
  "didn't work|did not work|doesn't work|does not work|not working|failed|is broken|didn't help|no good|不行|失败|没用|不好用|不管用",
);

export function soundsLikeFailure(prompt: string): boolean {
  return prompt.length <= MAX_FOLLOW_UP_LENGTH && hasAny(plainWords(prompt), COMPLAINTS);
}
