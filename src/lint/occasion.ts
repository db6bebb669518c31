const OCCASION = new RegExp(
  [
    String.raw`\bwhen(?:ever)?\b|\btrigger(?:s|ed)?\b|\b(?:invoke|activate)[sd]?\b|\bif (?:the |a )?(?:user|you|someone|asked)\b`,
    String.raw`\b(?:use[ds]?|useful|apply|run|load)(?: (?:this|it|skill|only|also|proactively|always)){0,3} (?:for|to|if|on|in|at|after|before|during|while|any)\b`,
    String.raw`\b(?:cuando|quando|quand|lorsque|wenn|wanneer)\b|когда`,
    '当[^。]{2,80}时|时(?:使用|调用|，)|用于|适用|适合|触发|场景|如果|とき|場合|際に|때',
  ].join('|'),
  'i',
);

/** Whether the text names an occasion for using the skill. */
export function saysWhen(text: string): boolean {
  return OCCASION.test(text);
}

/** The phrases in quote marks, which authors use for what a user would say. */
export function quotedPhrases(text: string): string[] {
  return Array.from(text.matchAll(/["“「]([^"“”「」\n]{2,120})["”」]/g), ([, phrase = '']) => phrase);
}
