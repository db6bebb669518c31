const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Verbs that say what a chore is. */
const TELLING = setOf(
  `analyse analyze anonymise anonymize approve archive assign audit backport backup benchmark bill bump
  bundle calculate cancel clean clear clone collect compare compile compress configure convert crop decrypt delete
  deploy disable download enable encode encrypt erase export extract flush free generate grant import invite measure migrate
  mirror offboard onboard optimise optimize print provision prune publish purge rebase reconcile refresh refund register
  reindex release remove rename render renew replace replay reset resize restore revert revoke rollback rotate scale scan
  schedule scrape seed ship shrink sign split submit summarise summarize sync tidy train transcribe translate triage upgrade
  validate verify wipe`,
);
/** Verbs that fit many chores, or one step of any. */
const VAGUE = setOf(
  `add apply build check close copy count create cut draft dump email fetch file fix format install lint load mail merge move
  notify open package post prepare pull push record reload restart review send tag test update upload`,
);
/** Verbs that fit every task name none, and are no things either. */
const EMPTY = setOf('do find get give handle make process put run serve set start take use write');

export const isEmptyVerb = (word: string): boolean => EMPTY.has(word.replace(/s$/, '')) || EMPTY.has(word);

/** "Redeploy" is a verb because "deploy" is. */
const isAmong = (verbs: ReadonlySet<string>, word: string): boolean =>
  verbs.has(word) || verbs.has(word.replace(/^re/, ''));

export const isVerb = (word: string): boolean => isAmong(TELLING, word) || isAmong(VAGUE, word);

/** To do a thing again, as in "rebuild", says more than to do it. */
export const isVague = (verb: string): boolean => VAGUE.has(verb);

/** Writes "back up" and "roll it back" as the one word that names them. */
export const withWholeVerbs = (text: string): string =>
  text.replace(/\b(back(?=(?: \w+)? up\b)|roll(?=(?: \w+){0,2} back\b))/gi, (verb) =>
    /^b/i.test(verb) ? 'backup' : 'rollback',
  );
