import path from 'node:path';

declare const SKILLWRIGHT_BUILD: string | undefined;
declare const SKILLWRIGHT_VERSION: string | undefined;

/** A digest of the source that this build was made from. */
export const BUILD: string = typeof SKILLWRIGHT_BUILD === 'string' ? SKILLWRIGHT_BUILD : 'source';

export const VERSION: string = typeof SKILLWRIGHT_VERSION === 'string' ? SKILLWRIGHT_VERSION : 'source';

/** The path of a file that the build put in `dist/`, where all bundled code lies side by side. */
export function installedFile(name: string): string {
  return path.join(import.meta.dirname, name);
}
