// Paths below a home folder, whose names may be anyone's. The hard part is where one with spaces ends.
import { type Blank, plainBlank } from '../text/addresses.js';
import { applyEdits } from '../text/edits.js';

export interface Blanking {
  /** What stands for a home folder. */
  home?: string;
  /** In a `command` a bare space ends a path, and a `path` is one to its end. By default it is prose, which does not say. */
  form?: 'command' | 'path' | 'prose';
  blank?: Blank;
}

const OWNED = String.raw`(?:/(?:Users|home)/|[A-Z]:[\\/]+Users[\\/]+)`;
const OWN = String.raw`(?:/root\b|(?:~|"\$HOME"|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=[\\/]))`;
const START = new RegExp(String.raw`${OWNED}(?=[^\s\\/"'\x60])|${OWN}`, 'gi');
const PARTS = new RegExp(String.raw`^(?:${OWNED}((?:\\ |[^\\/])+)|${OWN})(.*)`, 'is');

const MAX_PATH_LENGTH = 1024;
const SIGN = String.raw`[^\s"'\x60:;|)]`;
/** One word of a shell's: a space may be escaped, or stand in a quoted name. */
const WORD = new RegExp(String.raw`^(?:\\[ ()&']|(?<=/)(?:"[^"\n]*"|'[^'\n]*')|${SIGN})*`);
const CLOSING: Record<string, string> = { '"': '"', "'": "'", '“': '”', '「': '」' };
const OPENING = /(["'“「])[^\s"'“「]*$/;
const OPENS_COMMAND = /(?:\bssh (?:\S+ ){1,8}| -l?c )["']$/;
/** What is quoted may still be a whole command, or two paths as a container takes them. */
const PAST_PATH = / --?[a-z]| (?:&&|\|\|?|>) |[:;]/;
const ENDS_IN_FILE = /\w\.[a-z]\w{0,4}$|[\\/,.，。]$/i;
const LINKING_WORD = '(?:and|or|to|into|in|for|with|from|then|as|at|on|but|so|is|the|a)';
/** A few more words, if the last still reads as a part of a path and the first does not go on with the sentence. */
const MORE_WORDS = new RegExp(
  String.raw`^(?! ${LINKING_WORD} [^A-Z])(?: (?![~/.$<]|--?\w)(?:${SIGN}|\))+){0,5}? (?![~/.$<-])${SIGN}+?(?:[\\/]${SIGN}*|\.[a-z]\w{0,4}\b)`,
);

/** How much of `rest` belongs to the path, of which `head` is the start. `before` is the text before that. */
function lengthOfRest(before: string, head: string, rest: string, form: Blanking['form']): number {
  if (form === 'path') return rest.length;
  const closing =
    head.startsWith('"') || OPENS_COMMAND.test(before) ? undefined : CLOSING[OPENING.exec(before)?.[1] ?? ''];
  const [quoted = '', after] = closing ? (rest.split('\n', 1)[0] as string).split(closing, 2) : [];
  if (after !== undefined) return (quoted.split(PAST_PATH, 1)[0] as string).replace(/\\$/, '').length;
  let length = WORD.exec(rest)?.[0].length ?? 0;
  while (form !== 'command' && !ENDS_IN_FILE.test(rest.slice(0, length))) {
    const more = MORE_WORDS.exec(rest.slice(length));
    // A name of many words nearly always begins with a capital, or is not English.
    if (!more || (more[0].includes(' ', 1) && /[\\/][a-z][^\\/]*$/.test(rest.slice(0, length)))) break;
    length += more[0].length;
  }
  return length;
}

function homePathsIn(text: string, form: Blanking['form']) {
  let covered = 0;
  return [...text.matchAll(START)].flatMap(({ 0: head, index: start }) => {
    if (start < covered) return [];
    const [before, from] = [text.slice(Math.max(0, start - MAX_PATH_LENGTH), start), start + head.length];
    const end = from + lengthOfRest(before, head, text.slice(from, from + MAX_PATH_LENGTH), form);
    const [, owner, inside = ''] = PARTS.exec(text.slice(start, end)) ?? [];
    // A tool's own settings lie in the same place for everyone, so of those only the home folder is private.
    const isShared = /^[\\/]\./.test(inside);
    covered = isShared ? end - inside.length : end;
    return { start, end: covered, owner, isShared };
  });
}

/** Whose home folders the command names in full. */
export const ownersIn = (command: string): string[] =>
  homePathsIn(command, 'command').flatMap(({ owner }) => owner ?? []);

/** The text with `<path>` for each, but for one such as `~/.kube/config`. */
export function withoutHomePaths(text: string, { home = '~', form, blank = plainBlank }: Blanking): string {
  const edits = homePathsIn(text, form).flatMap(({ start, end, isShared }) => {
    // To rsync, a closing slash matters.
    const last = text[end - 1] === '/' ? end - 1 : end;
    if (!isShared) return { start, end: last, text: blank('path', text.slice(start, last)) };
    // A variable names nobody, and unlike `~` it works in quotes.
    return /^["$%]/.test(text[start] as string) ? [] : { start, end, text: home };
  });
  return applyEdits(text, edits);
}
