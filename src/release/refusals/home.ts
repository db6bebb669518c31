import { realPath } from '../../files/paths.js';
import { type Cue, cueOf } from '../../text/cue.js';
import { asciiJson } from '../../text/format.js';

interface Finder {
  cues: Cue[];
  isIn: (bytes: Buffer) => boolean;
}

const SLASH = String.raw`(?:\\{1,2}|\\?/)`;
/** After an escaped line end, or anything that cannot be a part of a path. */
const AT_START = String.raw`(?:(?<=\\[nrt])|(?<![\w.~})>\]<-]\\?))`;
const AT_END = String.raw`(?![\w-]|\.\w)`;

const inJson = (name: string): string => asciiJson(name).slice(1, -1);
const inShell = (name: string): string => name.replace(/[ '()&]/g, '\\$&');
/** How a folder's name is written: as it is, in JSON, in a shell, in a shell's command in JSON, and in an address. */
const ESCAPES: readonly ((name: string) => string)[] = [
  (name) => name,
  inJson,
  inShell,
  (name) => inJson(inShell(name)),
  encodeURI,
  encodeURIComponent,
  (name) => encodeURI(name).replace(/%../g, (code) => code.toLowerCase()),
];

/** A drive is written in either case, and as a folder by Git Bash, Cygwin and WSL. */
function spellingsOf(part: string, place: number): string {
  if (place > 0 || !/^[a-z]:$/i.test(part)) return part.replace(/[^\w\x80-\xff]/g, '\\$&');
  const letter = `[${part[0]?.toLowerCase()}${part[0]?.toUpperCase()}]`;
  return `(?:${letter}:|(?:/mnt|/cygdrive)?/${letter})`;
}

/** Finds the folder with either slash and as JSON escapes it, but not as the end of a longer path or an address. */
function folderFinder(parts: readonly string[]): Finder {
  // A search is as slow as its first byte is common, and a slash is rarer than any letter.
  const cues = ['/', '\\'].map((slash) => cueOf(Buffer.from(slash + parts.at(-1), 'latin1')));
  const pattern = new RegExp(`${AT_START}${parts.map(spellingsOf).join(SLASH)}${AT_END}`);
  return { cues, isIn: (bytes) => cues.some((cue) => cue(bytes, 0) >= 0) && pattern.test(bytes.toString('latin1')) };
}

/** One for each path of the home folder: where a link leads to it, programs write down either. A root gives nothing away. */
export function homeFinders(home: string | undefined): Finder[] {
  const paths = new Set(home === undefined ? [] : [home, realPath(home) ?? home]);
  return [...paths]
    .filter((folder) => !/[\\/]$/.test(folder))
    .flatMap((folder) => {
      const [root = '', ...names] = folder.split(/[\\/]+/);
      const spelled = ESCAPES.map((spell) => Buffer.from([root, ...names.map(spell)].join('/')).toString('latin1'));
      return [...new Set(spelled)].map((spelling) => folderFinder(spelling.split('/')));
    });
}
