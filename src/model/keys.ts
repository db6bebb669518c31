import { isUtf8 } from 'node:buffer';
import type { BundleFile } from '../files/bundle.js';
import type { Context } from '../store/context.js';
import { environmentRedactor, inStrings } from '../text/environment.js';
import type { Profile } from './profile.js';
import type { RunOutput } from './run.js';

/** A run inherits this machine's keys and may print them. Whatever their shape, they go no further than here. */
export function withoutKeys({ env }: Context, { keyVariable }: Profile, { files, ...rest }: RunOutput): RunOutput {
  const clean = environmentRedactor(env, [keyVariable]);
  // Latin-1 keeps every other byte of a file that is no text.
  const cleanFile = (file: BundleFile): BundleFile => {
    const encoding = isUtf8(file.content) ? 'utf8' : 'latin1';
    return { ...file, content: Buffer.from(clean(file.content.toString(encoding)), encoding) };
  };
  return { ...inStrings(rest, clean), files: files.map(cleanFile) };
}
