// What a skill needs before it leaves this machine.

import { readInventory } from '../../receipts/inventory.js';
import { artifactFault, hasOtherRunBits, readReceipts, runBitsIn } from '../../receipts/receipt.js';
import { ranAsListed } from '../../receipts/test-files.js';
import { digestSkill } from '../../skill/digest.js';
import { asFlag } from '../../skill/fields.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { listOf } from '../../text/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type Assessment, evalCommand } from '../evidence.js';
import { isUnwritten, type Package } from '../pack/gather.js';
import { isRecordedUnproven } from './history.js';

export interface Clearance {
  /** What is not shown for these bytes. */
  gaps: string[];
  /** Why they may not leave. */
  obstacle?: SkillwrightError;
  /** They leave on the `--unproven` of this command, which has to be recorded first. */
  needsRecord?: true;
}

/** The skill's tests, by what the last run of each on these bytes showed. Nothing is run here. */
function testsOf(context: Context, workspace: Workspace, { folder, manifest }: Package) {
  const receipts = readReceipts(workspace).filter(({ kind, skill }) => kind === 'test' && skill === manifest.digest);
  const last = new Map(receipts.map((receipt) => [receipt.name, receipt]));
  const inventory = readInventory({ ...context, cwd: folder });
  const { tests } = inventory.exists ? inventory : readInventory(context);
  const own = tests.filter((test) => test.folder === folder);
  for (const test of own) if (!ranAsListed(test, last.get(test.id)?.details ?? {})) last.delete(test.id);
  const listed = own.map(({ id }) => id);
  const ids = listed.length > 0 ? listed : [...last.keys()];
  // A manifest made on Windows gives run bits that no test there has seen.
  const runBits = runBitsIn(digestSkill(folder).files);
  for (const [id, receipt] of last) if (hasOtherRunBits(receipt, runBits)) last.delete(id);
  const hasPassed = (id: string): boolean => {
    const receipt = last.get(id);
    return receipt?.outcome === 'passed' && !artifactFault(workspace, receipt);
  };
  return {
    isEmpty: ids.length === 0,
    failed: ids.filter((id) => last.get(id)?.outcome === 'failed'),
    unshown: ids.filter((id) => !hasPassed(id)),
  };
}

const blocked = (code: string, message: string, hint: string): SkillwrightError =>
  new SkillwrightError({ code, kind: 'blocked', message, hint });

/** A person may vouch for what is not shown, but never against a failed test or a rejection. */
export function clearanceFor(
  context: Context,
  workspace: Workspace,
  pack: Package,
  { evidence, verdictGap }: Assessment,
  unproven = false,
): Clearance {
  const { digest } = pack.manifest;
  const { isEmpty, failed, unshown } = testsOf(context, workspace, pack);
  const gaps = [
    isEmpty && 'It has no tests.',
    unshown.length > 0 && `These tests have not passed on these bytes: ${listOf(unshown)}.`,
    verdictGap,
  ].filter((gap) => typeof gap === 'string');
  const why = gaps.join(' ');
  if (isUnwritten(pack))
    return {
      gaps,
      obstacle: blocked('unwritten', 'It still holds placeholders.', 'Write what each TODO in it asks for.'),
    };
  if (failed.length > 0 || evidence.verdict?.verdict === 'reject')
    return { gaps, obstacle: blocked('disproven', why, 'Mend the skill. --unproven does not override a failure.') };
  if (gaps.length === 0 || evidence.unproven || isRecordedUnproven(workspace, digest)) return { gaps };
  const commands = [(isEmpty || unshown.length > 0) && '`skillwright test`', verdictGap && evalCommand(pack.name)];
  const settle = `Run ${commands.filter(Boolean).join(' and ')}`;
  if (!unproven)
    return { gaps, obstacle: blocked('unproven', why, `${settle}, or add --unproven, which is recorded.`) };
  if (!asFlag(context.env.CI)) return { gaps, needsRecord: true };
  return {
    gaps,
    obstacle: blocked('unproven', `${why} Only a person may override that, and CI is set.`, `${settle}.`),
  };
}
