import { redact } from '../text/redact.js';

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

const joinAround =
  (project: string) =>
  (before: string, after: string): string => {
    if (/[\w.-]$/.test(before) || /^[\w-]/.test(after)) return before + project + after;
    return /^[\\/]/.test(after) ? before + after.slice(1) : `${before}.${after}`;
  };
