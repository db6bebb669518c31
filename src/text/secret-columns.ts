// In a table only the heading says that a cell is a password, and it may stand a thousand lines above.

const NAME = '(?:pass(?:word|wd|phrase)|pwd|secret|(?:api|access|secret)[_ -]?key|密码|口令|密钥)';
/** The end of a cell that names a secret. */
const HEADING = new RegExp(String.raw`${NAME}["*]{0,2} {0,64}(?=[\t,;|\r\n])`, 'gi');
const IS_HEADING = new RegExp(String.raw`^[a-z\u4e00-\u9fff _.-]{0,32}${NAME}$`, 'i');
const SEPARATORS = ['\t', '|', ',', ';'];
const MAX_LINE_LENGTH = 10_000;
/** Code has lists too: in braces, in a call, or indented. */
const IS_CODE = /[{}=]|\([^()]{0,200},|^\s/;
const MARKDOWN_RULE = /^[\s|:]*-[\s|:-]*$/;
/** A plain word or the name of a variable is what documentation has there. */
const IS_VALUE = /^(?![A-Z]+(?:_[A-Z\d]+)+$)(?=.*[\d!@#$%^&*])[!-~]{6,256}$/;
/** Under `secret` there may stand the name by which a vault knows one. */
const IS_VAULT_NAME = /^[a-z\d-]+-[a-z]+$/;

interface Cell {
  start: number;
  end: number;
  text: string;
}

const lineFrom = (text: string, start: number): string => {
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end);
};

/** Gives a function that cuts the line at an offset into cells, each without its spaces, quotes and emphasis. */
function cellReader(text: string, separator: string): (start: number) => Cell[] {
  const cell = new RegExp(`(?<=^|[${separator}])(?:"(?:[^"]|"")*"|[^${separator}]*)`, 'g');
  return (start) =>
    Array.from(lineFrom(text, start).slice(0, MAX_LINE_LENGTH).matchAll(cell), ({ 0: raw, index }) => {
      const bare = raw.trim().replace(/^(["`]|\*\*)(.*)\1$/, '$2');
      const from = start + index + raw.indexOf(bare);
      return { start: from, end: from + bare.length, text: bare };
    });
}

const filled = (cells: readonly Cell[]): number => cells.filter(({ text }) => text).length;

/** The secrets below the line at `start`, if that heads a table, and where the table ends. */
function below(text: string, start: number): { secrets: Cell[]; end: number } {
  const header = lineFrom(text, start);
  const table = { secrets: [] as Cell[], end: start + header.length + 1 };
  const separator = SEPARATORS.find((one) => header.includes(one));
  if (!separator) return table;
  const cellsAt = cellReader(text, separator);
  const titles = cellsAt(start);
  const isSecret = titles.map((title) => IS_HEADING.test(title.text));
  if (!isSecret.includes(true) || filled(titles) < 2) return table;
  // In a list of keys and values, the first cell of any row may name a secret.
  const isKey = isSecret[titles.findIndex((title) => title.text)];
  const isInList = isKey && start > 1 && filled(cellsAt(text.lastIndexOf('\n', start - 2) + 1)) === filled(titles);
  const isHeader = header.trimStart().startsWith('|') ? MARKDOWN_RULE.test(lineFrom(text, table.end)) : !isInList;
  if (!isHeader || (separator !== '\t' && !header.includes('|') && IS_CODE.test(header.replace(/"[^"]*"/g, ''))))
    return table;
  for (let cells = cellsAt(table.end); cells.length > 1; cells = cellsAt(table.end)) {
    const isName = (cell: Cell, place: number): boolean =>
      /secret$/i.test(titles[place]?.text ?? '') && IS_VAULT_NAME.test(cell.text);
    table.secrets.push(
      ...cells.filter((cell, place) => isSecret[place] && IS_VALUE.test(cell.text) && !isName(cell, place)),
    );
    table.end += lineFrom(text, table.end).length + 1;
  }
  return table;
}

/** Where the cells stand that hold a secret by their column's heading, in CSV, Markdown or lines with tabs. */
export function* secretsInColumns(text: string): Generator<{ start: number; end: number }> {
  let searched = 0;
  for (const { index } of text.matchAll(HEADING)) {
    if (index < searched) continue;
    const { secrets, end } = below(text, text.lastIndexOf('\n', index) + 1);
    yield* secrets;
    searched = end;
  }
}
