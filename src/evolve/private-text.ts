import { REDACTED, redact } from '../text/redact.js';

const HOME_FOLDER =
  /(?:\/(?:Users|home)\/[^\s/"'`]+|\/root\b|[A-Z]:[\\/]+Users[\\/]+[^\s\\/"'`]+|~(?=\/))((?:[\\/][^\s"'`:;|)]*)?)/gi;
const EMAIL = /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@[a-z][\w-]*(?:\.[a-z][\w-]*)+/gi;

/** The names of the placeholders that stand where something private was. */
export const BLANKS = ['path', 'email'];

/** The text as it may stand in a skill: with no secret, no address of a person and no path of one machine. */
export function withoutPrivate(text: string, projects: readonly string[] = []): string {
  const inProject = projects
    .filter(({ length }) => length > 1)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, project) => rest.split(project).reduce(joinAround(project)), redact(text));
  // A tool's own settings lie in the same place for everyone.
  return inProject
    .replace(HOME_FOLDER, (_, inside: string) => (/^[\\/]\./.test(inside) ? `~${inside}` : '<path>'))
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
