import { type Context, resolvePath } from '../store/context.js';

/** A word of a command as an absolute path. */
export function pathOf(context: Context, word: string): string {
  const homes = word.includes('$')
    ? word.replace(/^\$\{?HOME\b\}?/, '~').replace(/^\$\{?SKILLWRIGHT_HOME\b\}?/, () => context.home)
    : word;
  return resolvePath(context, homes);
}
