const DISCLAIMER =
  /\b(?:(?:do not|don['’]?t|never|should not) (?:use|trigger|activate|invoke|apply|load)|not (?:(?:intended|meant|designed|suitable|used) )?for|does not (?:cover|handle|apply)|skip (?:for|when|if)|out of scope|not when)\b|不(?:适)?用于|不适合|不要用|不触发|不负责/i;
/** "For X, see other-skill." */
const REFERRAL =
  /^\W{0,4}(?:for|if|to)\b.{0,300}?(?:[,;] (?:see|use|prefer|run|defer to)\b|→| use [`\w]+-\w)|\b(?:use|see) [`\w@/-]{1,80} instead\b/i;

/** Parts a description into what the skill is for, and what it says it is not for or leaves to another. */
export function splitExclusions(description: string): { purpose: string; exclusions: string } {
  let purpose = '';
  let exclusions = '';
  for (const sentence of description.split(/(?<=[.!?])\s|(?<=[。；])|\n/)) {
    const cut = DISCLAIMER.exec(sentence)?.index ?? (REFERRAL.test(sentence) ? 0 : sentence.length);
    purpose += `${sentence.slice(0, cut)}\n`;
    exclusions += sentence.slice(cut);
  }
  return { purpose, exclusions };
}
