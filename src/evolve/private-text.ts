import { type Blank, plainBlank, withoutAddresses } from '../text/addresses.js';
import { REDACTED, redact, STANDARD } from '../text/redact.js';
import { type Blanking, withoutHomePaths } from './home-paths.js';

/** A skill may be shared, so it also loses what is only likely a password: the value of `-storepass`, `--pin` and their like. */
const PASSWORD_VALUE =
  /((?:^|\s)--?(?:[a-z-]{0,24}(?:(?<!by|com|[^a-z]no-)pass(?:word|wd|phrase|code)?|secret|token)|pw|pin|otp|api-?key)[ =])(?![-<>|&;[]|pass:\[)(?:"[^"\n]*"|'[^'\n]*'|[^\s"']+)/gi;

const REMOTE_PROGRAM = /\b(?:ssh|scp|sftp|rsync|mosh)\s[^\n|;&]{0,1000}/g;
const LOGIN = /(?<=[\s"'/])(?!git@)[\w.-]{1,64}(?=@([\w[-][\w.-]*:?))/g;
const ONLY_OPTIONS = /^\w+(?:\s+-\S+(?:\s+[^\s-]\S*)?)*\s+["']?$|:\/\/$/;

/** A host with no dot looks like the tag in `name@latest`, unless a path follows it or it is the first argument. */
const isLogin = (before: string, host: string): boolean => /[.:[]/.test(host) || ONLY_OPTIONS.test(before);

/** The account on another machine reads like an e-mail address, but its host is a part of the step. */
const withoutLogins = (command: string, blank: Blank = plainBlank): string =>
  command.replace(REMOTE_PROGRAM, (remote) =>
    remote.replace(LOGIN, (user, host: string, at: number) =>
      isLogin(remote.slice(0, at), host) ? blank('user', user) : user,
    ),
  );

/** A variable names a secret without giving it away, and a number alone is a count, as in ffmpeg's `-pass 2`. */
const withoutPasswords = (text: string): string =>
  redact(text).replace(PASSWORD_VALUE, (whole, option: string) =>
    /^(?:["']?\$|\d$)/.test(whole.slice(option.length)) ? whole : option + REDACTED,
  );

const withinProjects = (text: string, projects: readonly string[]): string =>
  projects
    .filter(({ length }) => length > 1)
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, project) => rest.split(project).reduce(joinAround(project)), text);

/** The text with paths as they are from the project, or else from `~`. A home folder may lie anywhere, not only in /home. */
export function seenFrom({ project, userHome = '' }: { project: string; userHome?: string }, text: string): string {
  const inProject = withinProjects(text, [project]);
  const fromHome = (home: string, at: number): string => (/[\w.~-]/.test(inProject[at - 1] ?? '') ? home : '~/');
  return userHome.length > 1 ? inProject.replaceAll(`${userHome}/`, fromHome) : inProject;
}

/**
 * The text as it may be stored, sent to a model or stand in a skill: with no secret, no address of a person and no path of
 * one machine.
 */
export function withoutPrivate(text: string, projects: readonly string[] = [], blanking: Blanking = {}): string {
  const safer = withoutHomePaths(withinProjects(withoutPasswords(text), projects), blanking);
  return withoutAddresses(blanking.form === 'command' ? withoutLogins(safer, blanking.blank) : safer, blanking.blank);
}

const PIECE = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
/** A name such as `Base64Encoder` has fewer. */
const PIECES_OF_RANDOM = 5;

/** As people make them up: capitals, small letters and digits in one word that names no file, host or variable. */
const PASSWORD_LIKE = /(?<![\w.$\\-])(?<!\/(?![^\s/]{0,64}@))[A-Za-z\d]{8,64}[!#%^*]{0,3}(?![\w/\\(=!-]|\.\w)/g;
/** Names look the same, so it takes a command that speaks of an account or a lock. */
const LOGS_IN = /^.*(?:user|log[io]n|auth|pass|crypt|unlock|connect| -u\b).*/i;
const STANDARD_NAME = new RegExp(`^(?:${STANDARD})`, 'i');

const isPasswordLike = (word: string): boolean =>
  [/[A-Z]/, /[a-z]{3}/, /\d/].every((sign) => sign.test(word)) && !STANDARD_NAME.test(word);

/** A value that never changes and looks like a key or a password is most likely one, whatever the program calls it. */
export function withoutRandom(text: string): string {
  const isRandom = (run: string): boolean =>
    run.length >= 10 && /\d/.test(run) && (run.match(PIECE)?.length ?? 0) >= PIECES_OF_RANDOM;
  // Base64 goes on past its signs.
  const safer = text.replace(LOGS_IN, (command) =>
    command.replace(PASSWORD_LIKE, (word) => (isPasswordLike(word) ? REDACTED : word)),
  );
  return safer.replace(/[\w+/-]+/g, (word) => {
    const random = [...word.matchAll(/[A-Za-z\d]+/g)].find(([run]) => isRandom(run));
    return random ? word.slice(0, random.index) + REDACTED : word;
  });
}

/** Joins the text around a project's path again. With no `name` for it, a path in the project becomes relative. */
const joinAround =
  (project: string, name?: () => string) =>
  (before: string, after: string): string => {
    if (/[\w.-]$/.test(before) || /^[\w-]/.test(after)) return before + project + after;
    if (name) return before + name() + after;
    return /^[\\/]/.test(after) ? before + after.slice(1) : `${before}.${after}`;
  };

export const withProjectAs = (project: string, name: () => string, text: string): string =>
  project.length > 1 ? text.split(project).reduce(joinAround(project, name)) : text;
