import { spawnSync } from 'node:child_process';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';

/** Opens the file in the user's editor and waits for it to close. */
export function runEditor({ env, platform }: Context, file: string): void {
  const chosen = env.VISUAL || env.EDITOR;
  if (!chosen && !process.stdin.isTTY) {
    throw new SkillwrightError({
      code: 'no_editor',
      kind: 'blocked',
      message: 'There is no terminal to open an editor in.',
      hint: 'Set EDITOR, or use `skillwright config set`.',
    });
  }
  const editor = chosen || (platform === 'win32' ? 'notepad' : 'vi');
  // The editor is a command line of the user's own; the file's name reaches the shell only as a variable.
  const argument = platform === 'win32' ? '"%SKILLWRIGHT_FILE%"' : '"$SKILLWRIGHT_FILE"';
  const { status } = spawnSync(`${editor} ${argument}`, {
    shell: true,
    stdio: ['inherit', process.stdout.isTTY ? 'inherit' : 2, 'inherit'],
    env: { ...env, SKILLWRIGHT_FILE: file },
  });
  if (status !== 0) {
    throw new SkillwrightError({
      code: 'editor_failed',
      kind: 'problem',
      message: `The editor "${editor}" failed, so nothing was changed.`,
      hint: 'Check VISUAL and EDITOR.',
    });
  }
}
