import { hasProgram } from '../../files/programs.js';
import { resolveProfile } from '../../model/profile.js';
import type { SkillTest } from '../../receipts/inventory.js';
import type { EvidenceClass } from '../../receipts/receipt.js';
import { PERMISSIONS, type Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { installedFile } from '../../store/installation.js';
import { COMMAND_NOT_FOUND, type ProcessResult, runProcess } from '../../store/process.js';
import { environmentRedactor } from '../../text/environment.js';
import { count, listOf } from '../../text/format.js';
import { quoteForShell } from '../../text/quote.js';
import { redact } from '../../text/redact.js';
import { endsInFailure, type Tally, tallyOf } from './tally.js';

/** Every test in the inventory ends in exactly one of these. */
export type TestState =
  | 'passed'
  | 'failed'
  | 'timed-out'
  | 'ran-no-test'
  | 'missing-file'
  | 'missing-dependency'
  | 'blocked'
  | 'interrupted'
  | 'not-selected'
  | 'planned';

export interface Ending {
  state: TestState;
  /** Why, unless it simply passed. */
  reason?: string;
  ms?: number;
  tally?: Tally;
  output?: string;
}

/** Its exit status is that of a program which only passes the output on. Any other command may be meant to see tests fail. */
const HIDES_STATUS = /(?<!\|)\| *(?:tee|tail|head|cat)\b[^|;]*$/;
const HIDDEN_FAILURE: Ending = { state: 'failed', reason: 'Its summary tells of a failure, which the pipe hid.' };

export function classOf(context: Context, test: SkillTest): EvidenceClass {
  const isScripted = test.profile !== undefined && resolveProfile(context, { profile: test.profile }).scripted;
  return isScripted ? 'fake-pipeline' : test.class;
}

/** Why the test may not or cannot start. Behaviour evidence takes a model, whether or not the entry says so. */
export function obstacleTo(context: Context, test: SkillTest, allowed: readonly Permission[]): Ending | undefined {
  const effects = classOf(context, test) === 'behaviour' ? [...test.effects, 'model'] : test.effects;
  const forbidden = PERMISSIONS.filter((needed) => effects.includes(needed) && !allowed.includes(needed));
  if (forbidden.length > 0) return { state: 'blocked', reason: `It needs --allow ${forbidden.join(',')}.` };
  const absent = test.needs.filter((need) =>
    need.startsWith('$') ? !context.env[need.slice(1)] : !hasProgram(context, need),
  );
  return absent.length > 0 ? { state: 'missing-dependency', reason: `It needs ${listOf(absent)}.` } : undefined;
}

/** A test inherits every variable. One that it needs is usually a key, whatever its name. */
function withoutSecrets({ env }: Context, { needs }: SkillTest, text: string): string {
  const needed = needs.flatMap((need) => (need.startsWith('$') ? need.slice(1) : []));
  return redact(environmentRedactor(env, needed)(text));
}

function endingOf(
  { ending, status, stderr, failure }: ProcessResult,
  tally: Tally | undefined,
  reason: string,
): Ending {
  if (ending === 'timed-out') return { state: 'timed-out', reason };
  if (ending === 'stopped') return { state: 'interrupted', reason };
  // `python -m` names the module without quotes. With them, it is the tested code that lacks one.
  if (COMMAND_NOT_FOUND.includes(status) || (failure && /: No module named [\w.]+$/m.test(stderr)))
    return { state: 'missing-dependency', reason };
  if (tally?.ran === 0)
    return {
      state: 'ran-no-test',
      reason: tally.skipped > 0 ? 'Every test was skipped.' : 'The command found no test to run.',
    };
  if (failure) return { state: 'failed', reason };
  return {
    state: 'passed',
    reason: tally?.skipped ? `${count(tally.skipped, 'test')} inside it did not run.` : undefined,
  };
}

export async function runTest(context: Context, test: SkillTest, signal?: AbortSignal): Promise<Ending> {
  // A command that begins with our name means this very installation, which need not be on the PATH.
  const command = test.command.replace(/^skillwright(?=\s)/, () =>
    [process.execPath, installedFile('skillwright.js')].map((file) => quoteForShell(file, context.platform)).join(' '),
  );
  const env = {
    ...context.env,
    PWD: test.folder,
    SKILLWRIGHT_SKILL_DIR: test.folder,
    SKILLWRIGHT_PROFILE: test.profile,
  };
  const result = await runProcess(command, [], {
    cwd: test.folder,
    env,
    shell: true,
    timeoutMs: test.timeout * 1000,
    signal,
  });
  const output = withoutSecrets(context, test, `${result.stdout}\n${result.stderr}`);
  const reason = withoutSecrets(context, test, `The command ${result.failure}.`);
  const tally = tallyOf(output);
  const isHidden = !result.failure && HIDES_STATUS.test(command) && endsInFailure(output);
  return { ...(isHidden ? HIDDEN_FAILURE : endingOf(result, tally, reason)), ms: Math.round(result.ms), tally, output };
}
