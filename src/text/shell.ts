// Enough of the shell's grammar to tell which programs a script runs, and on which files.

export interface SimpleCommand {
  /** Without its folder. Empty where the command only sets variables or redirects. */
  program: string;
  words: string[];
  /** The files that its input comes from. */
  inputs: string[];
  /** The files that its output goes to. */
  outputs: string[];
}

type Pending = Omit<SimpleCommand, 'program'>;

export const MAX_SCRIPT_LENGTH = 100_000;
const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)(\w+)\1([^\n]{0,1000})\n([\s\S]*?)(?:\n[ \t]*\2(?=\s|$)|$)/g;
const REDIRECTION = String.raw`\d?[<>]&[\d-]|(?:\d|&)?>[>|]?|<+`;
const SEPARATOR = '\\$\\(|&&|\\|\\||[;|&\\n()`]';
const WORD_PART = String.raw`"(?:\\.|[^"\\])*"|'[^']*'|\\[\s\S]|\$(?!\()|[^\s"'\\;|&()<>\`$]`;
/** Words that only lead up to the real program. */
const PREFIXES = 'sudo env time timeout nice nohup exec xargs npx if then else elif do while until ! { }'.split(' ');
/** Their options that take the next word: a user, a group, a signal or a time. */
const TAKES_A_WORD = /^(?:sudo -[ug]|timeout -[sk]|env -u)$/;
const SHELLS = ['sh', 'bash', 'zsh', 'dash'];
const SINKS = ['/dev/null', '/dev/stdout', '/dev/stderr', 'nul', '$null'];

const newCommand = (): Pending => ({ words: [], inputs: [], outputs: [] });

/** What it says, and the one of a redirection, a separator and a word that it is. A comment is none of them. */
type Token = [text: string, redirection?: string, separator?: string, word?: string];

/** The script with what `markOf` gives in place of each here-document. `quote` is the one around its end mark, if any. */
export function withoutHereDocuments(script: string, markOf = (_body: string, _quote: string): string => ''): string {
  if (!script.includes('<<')) return script;
  return script.replace(HERE_DOCUMENT, (_, quote, _end, rest, body) => markOf(body, quote && "'") + rest);
}

/**
 * Gives a function that cuts a script into tokens. Take its here-documents out first. Words keep their quotes.
 * What fits the pattern `unbroken` stays inside its word.
 */
export function tokeniser(unbroken = '[]'): (script: string) => Iterable<Token> {
  const pattern = `#.*|(?!${unbroken})(?:(${REDIRECTION})|(${SEPARATOR}))|((?:${unbroken}|${WORD_PART})+)`;
  const token = new RegExp(pattern, 'g');
  return (script) => `${script}\n`.matchAll(token) as Iterable<Token>;
}

const tokensOf = tokeniser();

function unquoted(word: string): string {
  return word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\([^\w.])/g, (_, double, single, escaped) =>
    escaped === '\n' ? '' : (double ?? single ?? escaped),
  );
}

function commandOf({ words: all, ...files }: Pending): SimpleCommand[] {
  let prefix = '';
  const start = all.findIndex((word, place) => {
    if (PREFIXES.includes(word)) prefix = word;
    if (word === prefix || /^\w+=/.test(word)) return false;
    return (
      place === 0 || !(/^-|^\d[\d.]*[smhd]?$|^\{\}$/.test(word) || TAKES_A_WORD.test(`${prefix} ${all[place - 1]}`))
    );
  });
  const [first = '', ...words] = start < 0 ? [] : all.slice(start);
  const program = first.slice(Math.max(first.lastIndexOf('/'), first.lastIndexOf('\\')) + 1).toLowerCase();
  const script = SHELLS.includes(program) && words[0]?.endsWith('c') ? words[1] : undefined;
  return script === undefined
    ? [{ program, words, ...files }]
    : [{ program: '', words: [], ...files }, ...commandsIn(script)];
}

export function commandsIn(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let open: Pending = newCommand();
  // For each bracket that is open, the command that goes on after it.
  const around: (Pending | undefined)[] = [];
  let redirection: string | undefined;
  for (const [, arrow, separator, word] of tokensOf(withoutHereDocuments(script.slice(0, MAX_SCRIPT_LENGTH)))) {
    const text = word && unquoted(word);
    if (separator === '$(' || separator === '(') around.push(separator === '$(' ? open : undefined);
    if (separator) {
      if (separator !== '$(') commands.push(...commandOf(open));
      open = (separator === ')' && around.pop()) || newCommand();
    } else if (text && !redirection) open.words.push(text);
    else if (text && redirection === '<') open.inputs.push(text);
    else if (text && redirection?.includes('>') && !SINKS.includes(text)) open.outputs.push(text);
    // `2>&1` names no file.
    redirection = arrow?.includes('&', 1) ? undefined : arrow;
  }
  return [...commands, ...around.flatMap((unclosed) => (unclosed ? commandOf(unclosed) : []))];
}
