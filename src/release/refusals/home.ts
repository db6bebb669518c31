import { realPath } from '../../files/paths.js';

type Finder = (bytes: Buffer) => boolean;

const SLASH = String.raw`(?:\\{1,2}|\\?/)`;
/** After an escaped line end, or anything that cannot be a part of a path. */
const AT_START = String.raw`(?:(?<=\\[nrt])|(?<![\w.~})>\]<-]\\?))`;
const AT_END = String.raw`(?![\w-]|\.\w)`;

/** A drive is written in either case, and as a folder by Git Bash, Cygwin and WSL. */
function spellingsOf(part: string, place: number): string {
  if (place > 0 || !/^[a-z]:$/i.test(part)) return part.replace(/[^\w\x80-\xff]/g, '\\$&');
  const letter = `[${part[0]?.toLowerCase()}${part[0]?.toUpperCase()}]`;
  return `(?:${letter}:|(?:/mnt|/cygdrive)?/${letter})`;
}

/** Finds the folder with either slash and as JSON escapes it, but not as the end of a longer path or an address. */
function folderFinder(folder: string): Finder {
  const parts = Buffer.from(folder)
    .toString('latin1')
    .split(/[\\/]+/);
  const name = parts.at(-1);
  if (!name) return () => false;
  // A search is as slow as its first byte is common, and a slash is rarer than any letter.
  const afterSlash = Buffer.from(`/${name}`, 'latin1');
  const afterBackslash = Buffer.from(`\\${name}`, 'latin1');
  const spelled = parts.map(spellingsOf).join(SLASH);
  const pattern = new RegExp(`${AT_START}${spelled}${AT_END}`);
  return (bytes) =>
    (bytes.includes(afterSlash) || bytes.includes(afterBackslash)) && pattern.test(bytes.toString('latin1'));
}

/** Finds the path of the home folder. Where a link leads to it, programs write down either path. */
export function homeFinder(home: string | undefined): Finder {
  if (home === undefined) return () => false;
  const real = realPath(home) ?? home;
  const [asGiven, asReal] = [folderFinder(home), folderFinder(real)];
  return real === home ? asGiven : (bytes) => asGiven(bytes) || asReal(bytes);
}
