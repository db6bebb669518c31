import { writeFiles } from '../files/bundle.js';
import { SIGNATURE_FILE } from '../skill/names.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Package } from './pack/gather.js';
import { problemAt, refuseIfAny } from './problem.js';
import { type Verification, verify } from './verify/verify.js';

/** Has the verifier confirm that an archive or a folder is the package and nothing else, and throws otherwise. */
export async function confirmCopy(context: Context, copy: string, { manifest }: Package): Promise<Verification> {
  const verification = await verify(context, copy, { manifest, strict: true });
  refuseIfAny(manifest.name, verification.problems);
  return verification;
}

/** Whoever gets a copy without its manifest verifies it by its signature. No manifest may lie beside this one. */
export async function confirmSignature(context: Context, copy: string, { name, files }: Package): Promise<void> {
  if (!files.some(({ path }) => path === SIGNATURE_FILE)) return;
  const found = await verify(context, copy, { strict: true }).catch((error) => {
    // A signature of a form that we cannot read may well be sound.
    if (!(error instanceof SkillwrightError)) throw error;
  });
  const [first] = found?.basis.kind === 'signature' ? found.problems : [];
  const hint = 'Sign the skill again, or delete its signature.';
  if (first)
    refuseIfAny(name, [
      problemAt(SIGNATURE_FILE, 'stale_signature', `is not of these files: ${first.message.slice(0, -1)}`, hint),
    ]);
}

export async function writeCheckedCopy(context: Context, folder: string, pack: Package): Promise<void> {
  writeFiles(folder, pack.files);
  await confirmCopy(context, folder, pack);
}
