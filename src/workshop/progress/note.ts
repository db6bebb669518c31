import { SkillwrightError } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import type { Book } from '../book.js';
import type { Note } from '../state.js';

const MAX_NOTE_LENGTH = 1000;

/** Records what no command could know: work done by hand, a blocker, or a next action of the author's own. */
export function recordNote(book: Book, { done, blocker, next, skill, resolve }: Note): Promise<void> {
  const tidy = (text?: string): string | undefined => shorten(text ?? '', MAX_NOTE_LENGTH) || undefined;
  const data = {
    done: tidy(done),
    blocker: tidy(blocker),
    next: tidy(next),
    skill: skill?.flatMap((name) => tidy(name) ?? []),
    resolve,
  };
  return book.record(() => {
    const hint = 'Say what was done, or give --blocker, --resolve, --next or --skill.';
    if (!Object.values(data).some(Boolean))
      throw new SkillwrightError({ code: 'usage', message: 'There is nothing to record.', hint });
    if (resolve && !book.state.blockers[resolve - 1]) {
      const message = `No blocker #${resolve} is open.`;
      throw new SkillwrightError({
        code: 'blocker_not_found',
        message,
        hint: '`skillwright progress resume` lists them.',
      });
    }
    return [{ type: 'progress.noted', data }];
  });
}
