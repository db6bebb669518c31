import { SkillwrightError } from '../store/errors.js';
import { type ProcessOptions, runProcess } from '../store/process.js';
import { shorten } from '../text/format.js';
import { redact } from '../text/redact.js';

const TIMEOUT_MS = 600_000;
/** Git ends with general advice, which would crowd out the cause. */
const ADVICE = /^(?:hint:|Please make sure you have|and the repository exists).*$/gm;

/** Runs another program without a shell, and gives what it printed. Any failure throws. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: Pick<ProcessOptions, 'cwd' | 'env' | 'input'>,
): Promise<string> {
  const { ending, failure, stdout, stderr } = await runProcess(program, args, { ...options, timeoutMs: TIMEOUT_MS });
  if (!failure) return stdout;
  if (ending === 'missing') {
    const hint = 'Install it, or put it on the PATH.';
    throw new SkillwrightError({
      code: 'program_missing',
      kind: 'blocked',
      message: `${program} was not found.`,
      hint,
    });
  }
  const said = ending === 'exited' && shorten(redact(stderr.replace(ADVICE, '')), 500);
  throw new SkillwrightError({
    code: 'program_failed',
    kind: 'problem',
    message: said ? `${program} failed: ${said}` : `${program} ${redact(failure)}.`,
    hint: 'Check the address and your access to it, then run the command again.',
  });
}
