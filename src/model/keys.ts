import type { BundleFile } from '../files/bundle.js';
import { rewriteText } from '../files/recode.js';
import type { Context } from '../store/context.js';
import { environmentRedactor, inStrings } from '../text/environment.js';
import type { Profile } from './profile.js';
import type { RunOutput } from './run.js';

/** A run inherits this machine's keys and may print them. Whatever their shape, they go no further than here. */
export function withoutKeys({ env }: Context, { keyVariable }: Profile, { files, ...rest }: RunOutput): RunOutput {
  const clean = environmentRedactor(env, [keyVariable]);
  const cleanFile = (file: BundleFile): BundleFile => ({ ...file, content: rewriteText(file.content, clean) });
  return { ...inStrings(rest, clean), files: files.map(cleanFile) };
}
