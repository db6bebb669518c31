// In a table only the heading says that a cell is a password, and it may stand a thousand lines above.

const NAME = '(?:pass(?:word|wd|phrase)|pwd|secret|(?:api|access|secret)[_ -]?key|密码|口令|密钥)';
/** The end of a cell that names a secret. */
const HEADING = new RegExp(String.raw`${NAME}["*]{0,2} {0,64}(?=[\t,;|\r\n])`, 'gi');
const MAX_HEADING_LENGTH = 32;
const IS_HEADING = new RegExp(String.raw`^[a-z\u4e00-\u9fff _.-]{0,${MAX_HEADING_LENGTH}}${NAME}$`, 'i');
const SEPARATORS = ['\t', '|', ',', ';'];
const MAX_LINE_LENGTH = 10_000;
/** A plain word or the name of a variable is what documentation has there. */
const IS_VALUE = /^(?![A-Z]+(?:_[A-Z\d]+)+$|[-:]+$)(?=.*[\d!@#$%^&*])[!-~]{6,256}$/;

interface Cell {
  start: number;
  end: number;
  text: string;
}

/** Each without its spaces, quotes and emphasis. `start` is where the line stands in the text. */
function cellsOf(line: string, start: number, cell: RegExp): Cell[] {
  return Array.from(line.matchAll(cell), ({ 0: raw, index }) => {
    const text = raw.trim().replace(/^(["`]|\*\*)(.*)\1$/, '$2');
    const from = start + index + raw.indexOf(text);
    return { start: from, end: from + text.length, text };
  });
}

function lineFrom(text: string, start: number): string {
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end);
}

/** The secrets below a line, if that heads a table, and where the table ends. */
function below(text: string, start: number, header: string): { secrets: Cell[]; end: number } {
  const secrets: Cell[] = [];
  let end = start + header.length + 1;
  const separator = header.length <= MAX_LINE_LENGTH && SEPARATORS.find((one) => header.includes(one));
  if (!separator) return { secrets, end };
  const cell = new RegExp(`(?<=^|[${separator}])(?:"(?:[^"]|"")*"|[^${separator}]*)`, 'g');
  const columns = cellsOf(header, start, cell).flatMap((one, place) => (IS_HEADING.test(one.text) ? place : []));
  while (columns.length > 0 && end < text.length) {
    const line = lineFrom(text, end);
    if (!line.includes(separator) || line.length > MAX_LINE_LENGTH) break;
    const cells = cellsOf(line, end, cell);
    secrets.push(...columns.flatMap((place) => cells[place] ?? []).filter((one) => IS_VALUE.test(one.text)));
    end += line.length + 1;
  }
  return { secrets, end };
}

/** Where the cells stand that hold a secret by their column's heading, in CSV, Markdown or lines with tabs. */
export function* secretsInColumns(text: string): Generator<{ start: number; end: number }> {
  let searched = 0;
  for (const { index } of text.matchAll(HEADING)) {
    if (index < searched) continue;
    const start = text.lastIndexOf('\n', index) + 1;
    const { secrets, end } = below(text, start, lineFrom(text, start));
    yield* secrets;
    searched = end;
  }
}
