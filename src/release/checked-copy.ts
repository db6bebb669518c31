import { writeFiles } from '../files/bundle.js';
import type { Context } from '../store/context.js';
import type { Package } from './pack/gather.js';
import { refuseIfAny } from './problem.js';
import { type Verification, verify } from './verify/verify.js';

/** Has the verifier confirm that an archive or a folder is the package and nothing else, and throws otherwise. */
export async function confirmCopy(context: Context, copy: string, { manifest }: Package): Promise<Verification> {
  const verification = await verify(context, copy, { manifest, strict: true });
  refuseIfAny(manifest.name, verification.problems);
  return verification;
}

export async function writeCheckedCopy(context: Context, folder: string, pack: Package): Promise<void> {
  writeFiles(folder, pack.files);
  await confirmCopy(context, folder, pack);
}
