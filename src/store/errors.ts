/** What kind of failure it is, which decides the exit status. */
export type ErrorKind = 'problem' | 'input' | 'blocked';

export interface ErrorDetails {
  /** A stable name for scripts to match, such as `skill_not_found`. */
  code: string;
  /** The cause, in one sentence. */
  message: string;
  /** The next step. */
  hint: string;
  /** `input` unless given: wrong usage or input. */
  kind?: ErrorKind;
  cause?: unknown;
}

/** The one error that the product throws on purpose. */
export class SkillwrightError extends Error {
  readonly code: string;
  readonly hint: string;
  readonly kind: ErrorKind;

  constructor({ code, message, hint, kind = 'input', cause }: ErrorDetails) {
    super(message, { cause });
    this.name = 'SkillwrightError';
    this.code = code;
    this.hint = hint;
    this.kind = kind;
  }
}

/** Trouble with one item, which never stops the rest. */
export interface Diagnostic {
  code: string;
  path: string;
  message: string;
  hint: string;
}

/** SQLite's words for what the disk refuses. Its errors have a code too, but not when they come from reading rows. */
const SQLITE_WORDS: Record<string, string> = {
  'unable to open database file': 'EACCES',
  'attempt to write a readonly database': 'EACCES',
  'database or disk is full': 'ENOSPC',
  'disk I/O error': 'EIO',
};
/** Node has no name for this one, whose number is 122 on Linux and 69 on macOS. */
const OVER_QUOTA = /^Unknown system error -(?:122|69)$/;

/** The code of an operating system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { syscall, code = '', errstr = error.message } = error as NodeJS.ErrnoException & { errstr?: string };
  if (code === 'ERR_SQLITE_ERROR') return SQLITE_WORDS[errstr];
  return syscall && code.replace(OVER_QUOTA, 'EDQUOT');
}

/** Whether the error says that a path leads nowhere. */
export function isMissing(error: unknown): boolean {
  const code = systemCode(error);
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What is wrong with the path, and the next step. */
type SystemTrouble = [words: string, hint: string, kind?: ErrorKind];

const FORBIDDEN: SystemTrouble = ['is closed to you: permission denied', 'Check the permissions of that path.'];
const MAKE_ROOM = 'Free some disk space and run the command again.';
const SYSTEM_TROUBLES: Record<string, SystemTrouble> = {
  ENOENT: ['does not exist', 'Check the path.', 'input'],
  ENOTDIR: ['has a file where a folder should be', 'Check the path.', 'input'],
  EISDIR: ['is a folder', 'Name a file, not a folder.', 'input'],
  ELOOP: ['leads round in a circle', 'Remove the link that points to itself.'],
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: ['lies on a read-only disk', 'Use a folder that can be written; SKILLWRIGHT_HOME moves our own.'],
  ENOSPC: ['lies on a full disk', MAKE_ROOM],
  EDQUOT: ['would pass your disk quota', MAKE_ROOM],
  EFBIG: ['would be larger than this system allows', 'Raise the limit with `ulimit -f`, or use another disk.'],
  EIO: ['could not be read or written', 'Check that its disk is sound and has room, then run the command again.'],
  EBUSY: ['is held by another program', 'Close that program, then run the command again.'],
  EMFILE: ['cannot be opened, as too many files are open', 'Raise the limit with `ulimit -n`.'],
  EEXIST: ['is in the way', 'Move it away, or name another path.'],
  ENAMETOOLONG: ['is too long a path', 'Use a shorter name.', 'input'],
};

/** Gives any thrown value a code and a next step. */
export function explain(error: unknown): SkillwrightError {
  if (error instanceof SkillwrightError) return error;
  const trouble = SYSTEM_TROUBLES[systemCode(error) ?? ''];
  if (!trouble) {
    const hint = 'Run it again with SKILLWRIGHT_DEBUG=1 and report the output.';
    return new SkillwrightError({ code: 'unexpected', message: messageOf(error), hint, kind: 'problem', cause: error });
  }
  const [words, hint, kind = 'problem'] = trouble;
  // With two paths, as in a rename, the system does not say which is at fault.
  const { path, dest } = error as { path?: string; dest?: string };
  const message = `${[path ?? 'A file that this needs', dest].filter(Boolean).join(' or ')} ${words}.`;
  const code = trouble === SYSTEM_TROUBLES.ENOENT ? 'not_found' : 'file_error';
  return new SkillwrightError({ code, message, hint, kind, cause: error });
}

export function diagnose(path: string, error: unknown): Diagnostic {
  const { code, message, hint } = explain(error);
  return { code, path, message, hint };
}
