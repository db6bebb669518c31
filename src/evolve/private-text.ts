import { REDACTED, redact } from '../text/redact.js';

const HOME_FOLDER =
  /(?:\/(?:Users|home)\/[^\s/"'`]+|\/root\b|[A-Z]:[\\/]+Users[\\/]+[^\s\\/"'`]+|~(?=\/))((?:[\\/][^\s"'`:;|)]*)?)/gi;
/** A skill may be shared, so it also loses what is only likely a password: the value of `-storepass`, `--pin` and their like. */
const PASSWORD_VALUE =
  /((?:^|\s)--?(?:[a-z-]{0,24}(?:(?<!by|com|[^a-z]no-)pass(?:word|wd|phrase|code)?|secret|token)|pw|pin|otp|api-?key)[ =])(?![-<>|&;[]|pass:\[)(?:"[^"\n]*"|'[^'\n]*'|[^\s"']+)/gi;
/** A domain may begin with a digit, as 163.com does. What follows `react@18.3` or `icon@2x` is none. */
const EMAIL =
  /(?<![\w\p{sc=Latin}.+-])(?!git@)[\w\p{sc=Latin}.+-]{1,64}(?:@|%40)(?!\d+\.\d|\dx\.)(?:[\d\p{sc=Latin}][\w\p{sc=Latin}-]{0,62}\.){1,8}[a-z]{2,}/giu;

/** The names of the placeholders that stand where something private was. */
export const BLANKS = ['path', 'email', 'home'];

/** Whose home folders the text names in full. */
export const ownersIn = (text: string): string[] =>
  [...text.matchAll(HOME_FOLDER)].flatMap(([whole]) => /(?:Users|home)[\\/]+([^\\/]+)/i.exec(whole)?.[1] ?? []);

/** A variable names a secret without giving it away, and a number alone is a count, as in ffmpeg's `-pass 2`. */
const withoutPasswords = (text: string): string =>
  redact(text).replace(PASSWORD_VALUE, (whole, option: string) =>
    /^(?:["']?\$|\d$)/.test(whole.slice(option.length)) ? whole : option + REDACTED,
  );

/** The text with each path in one of these projects as it is from there. */
export const withinProjects = (text: string, projects: readonly string[]): string =>
  projects
    .filter(({ length }) => length > 1)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, project) => rest.split(project).reduce(joinAround(project)), text);

/**
 * The text as it may be stored, sent to a model or stand in a skill: with no secret, no address of a person and no path of
 * one machine. `home` stands for a home folder.
 */
export function withoutPrivate(text: string, projects: readonly string[] = [], home = '~'): string {
  // A tool's own settings lie in the same place for everyone.
  return withinProjects(withoutPasswords(text), projects)
    .replace(HOME_FOLDER, (_, inside: string) => (/^[\\/]\./.test(inside) ? home + inside : '<path>'))
    .replace(EMAIL, '<email>');
}

const PIECE = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
/** A name such as `Base64Encoder` has fewer. */
const PIECES_OF_RANDOM = 5;

/** A value that never changes and looks random is most likely a key, whatever the program calls it. */
export function withoutRandom(text: string): string {
  const isRandom = (run: string): boolean =>
    run.length >= 10 && /\d/.test(run) && (run.match(PIECE)?.length ?? 0) >= PIECES_OF_RANDOM;
  // Base64 goes on past its signs.
  return text.replace(/[\w+/-]+/g, (word) => {
    const random = [...word.matchAll(/[A-Za-z\d]+/g)].find(([run]) => isRandom(run));
    return random ? word.slice(0, random.index) + REDACTED : word;
  });
}

const joinAround =
  (project: string) =>
  (before: string, after: string): string => {
    if (/[\w.-]$/.test(before) || /^[\w-]/.test(after)) return before + project + after;
    return /^[\\/]/.test(after) ? before + after.slice(1) : `${before}.${after}`;
  };
