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

/** The code of an operating system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Whether the error says that a path leads nowhere. */
export function isMissing(error: unknown): boolean {
  const code = systemCode(error);
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_HINTS: Record<string, string> = {
  ENOENT: 'Check the path.',
  ENOTDIR: 'Check the path.',
  EISDIR: 'Name a file, not a folder.',
  ELOOP: 'Remove the link that points to itself.',
  EACCES: 'Check the permissions of that path.',
  EPERM: 'Check the permissions of that path.',
  EROFS: 'Use a folder that can be written; SKILLWRIGHT_HOME moves our own.',
  ENOSPC: 'Free some disk space and run the command again.',
};

/** Gives any thrown value a code and a next step. */
export function explain(error: unknown): SkillwrightError {
  if (error instanceof SkillwrightError) return error;
  const hint = SYSTEM_HINTS[systemCode(error) ?? ''];
  const details = hint
    ? { code: 'file_error', hint }
    : { code: 'unexpected', hint: 'Run it again with SKILLWRIGHT_DEBUG=1 and report the output.' };
  return new SkillwrightError({ ...details, message: messageOf(error), kind: 'problem', cause: error });
}

export function diagnose(path: string, error: unknown): Diagnostic {
  const { code, message, hint } = explain(error);
  return { code, path, message, hint };
}
