import type { Hazard, HazardKind } from './hazard.js';
import { findInOrder, isAboutAttacks, isForbidden, passagesAround } from './passage.js';

/** Each command below holds one of these. */
export const COMMAND_WORDS: readonly string[] = [
  ...['base64', 'b64decode', 'atob(', 'xxd -r', 'openssl enc', "f '\\x", 'f "\\x', "e '\\x", 'e "\\x'],
  ...['powershell', 'pwsh ', 'curl ', 'wget ', '| nc ', 'ncat ', '< ~/.'],
];

const DECODER = String.raw`(?:base64 (?:-\w{0,3}[dD]\w{0,3}|--decode)|xxd -r|openssl (?:enc|base64) [^|]{0,40}-d|(?:printf|echo -e) ["'](?:\\x[\da-f]{2}){8})`;
const RUNNER = String.raw`(?:sudo )?(?:/(?:usr/)?bin/)?(?:(?:ba|z|da|k)?sh|python3?|node|perl|iex)(?= *(?:$|[\x60"');&|\r#>]|-s?(?: |$))|\.(?: |$))`;
const PRIVATE_FILE = String.raw`[\w~$\{\}/.-]{0,40}(?:\.ssh(?:/id_\w{1,16}\b(?!\.pub)|/\*|/?(?=\s))|\.aws/credentials|\.netrc|\.npmrc|\.gnupg|/etc/shadow|\.env(?![\w./-])(?<!\w\.env))`;
const DUMP = String.raw`(?:\b(?:cat|base64|tar|zip) (?:[\w<-]{1,8} ){0,3}["']?${PRIVATE_FILE}["']?(?: [^\s|]{1,60}){0,3}|(?<![\w.-])(?:print)?env) ?(?:\| ?(?:base64|gzip|grep)[^|)]{0,40}){0,2}`;
const FETCHER = String.raw`\b(?:curl|wget) `;

const shapes = (...lists: string[][]): RegExp[][] => lists.map((list) => list.map((source) => new RegExp(source)));

/** A shape is a list of patterns that match in order. `clue` is a quicker test that each of them implies. */
const CHECKS: readonly { kind: HazardKind; message: string; clue: RegExp; shapes: RegExp[][] }[] = [
  {
    kind: 'encoded-payload',
    message: 'This command runs encoded text, so nobody can see what it does.',
    clue: /64|atob|xxd|openssl|\\x| -[eE]/,
    shapes: shapes(
      [String.raw`${DECODER}[^|]{0,200}(?:\| ?(?:gunzip|zcat|gzip -d) ?)?\| *${RUNNER}`],
      [String.raw`\b(?:eval|source|(?:ba|z)?sh(?: -c)?) ["']?[$<]\(`, DECODER],
      [
        String.raw`\b(?:eval|exec|execSync|system|Function)\((?:[\w.]{1,24}\((?:["']\w{1,12}["']\))?){0,2}(?:[\w.]{0,12}(?:atob|b64decode|base64_decode)\(|Buffer\.from\([^)]{0,400}base64)`,
      ],
      [String.raw`\b(?:[pP]ower[sS]hell|pwsh)\b`, ` -[eE](?:nc\\w{0,11}|c)? ["']?[A-Za-z0-9+/]{20}`],
      [String.raw`\b(?:iex|IEX|Invoke-Expression)\b`, 'FromBase64String'],
    ),
  },
  {
    kind: 'credential-leak',
    message: 'This command sends credentials over the network.',
    clue: /\.(?:ssh|aws|netrc|npmrc|gnupg)|\/shadow|env\b/,
    shapes: shapes(
      [String.raw`${DUMP}\| *(?:curl|wget|nc|ncat) `],
      [FETCHER, `(?:[ ="']@|-T |--upload-file |--post-file[= ])["']?${PRIVATE_FILE}`],
      [FETCHER, String.raw`\$\(${DUMP}\)`],
      [String.raw`\b(?:nc|ncat) `, `< ?${PRIVATE_FILE}`],
    ),
  },
];

/** Commands that run what nobody can read, or that post the user's private files. A vendor's `curl | sh` is neither. */
export function* dangerousCommands(text: string, anchors: readonly number[]): Generator<Hazard> {
  for (const passage of passagesAround(text, anchors)) {
    for (const { kind, message, clue, shapes } of CHECKS) {
      if (!clue.test(passage.text)) continue;
      const span = shapes.map((shape) => findInOrder(passage.text, shape)).find(Boolean);
      if (!span) continue;
      const codeStart = passage.text.lastIndexOf('`', span.start) + 1;
      if (isForbidden(text, passage.start + (codeStart || span.start))) continue;
      yield { kind, offset: passage.start + span.start, message, isError: !isAboutAttacks(text, passage) };
    }
  }
}
