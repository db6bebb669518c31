import { parse } from 'csv-parse/sync';
import { messageOf, SkillwrightError } from '../../../store/errors.js';
import type { Draft } from '../requirement.js';
import { type Cells, columnsOf, draftOf } from './fields.js';

export interface Row {
  cells: string[];
  line: number;
}

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down a header may stand, below titles and notes. */
const HEADER_ROWS = 30;
const HINT = 'Name the columns id, requirement, acceptance and priority; only the second is needed.';

const fieldCount = ({ cells }: Row): number => {
  const places = columnsOf(cells);
  return places.text === undefined ? 0 : Object.keys(places).length;
};

/** The row that names the most fields. A title such as "Requirements" names one, and loses to the header below it. */
function headerOf(rows: readonly Row[]): Row | undefined {
  const top = rows.slice(0, HEADER_ROWS);
  const most = Math.max(1, ...top.map(fieldCount));
  return top.findLast((row) => fieldCount(row) === most);
}

/** The requirements in a table, or undefined if it has no column of them. */
export function tableDrafts(rows: readonly Row[], file: string): Draft[] | undefined {
  const header = headerOf(rows);
  if (!header) return undefined;
  const places = Object.entries(columnsOf(header.cells));
  const isHeader = ({ cells }: Row): boolean => cells.join() === header.cells.join();
  const body = rows.slice(rows.findIndex(isHeader)).filter((row) => !isHeader(row));
  return body.flatMap(({ cells, line }) => {
    if (cells.slice(header.cells.length).some((cell) => cell.trim())) {
      const message = `${file}:${line} has more cells than the header.`;
      throw new SkillwrightError({
        code: 'unparsable_file',
        message,
        hint: 'Quote or escape the separator in its text.',
      });
    }
    const named: Cells = Object.fromEntries(places.map(([field, place]) => [field, cells[place]?.trim() ?? '']));
    return Object.values(named).some(Boolean) ? draftOf(named, `${file}:${line}`) : [];
  });
}

function rowsOf(text: string, delimiter: string, to = -1): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    to,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_empty_lines: true,
    skip_records_with_error: to > 0,
    on_record(cells, { lines }) {
      rows.push({ cells, line: lines });
      return cells;
    },
  });
  return rows;
}

/** Reads CSV with whichever separator gives the fullest header. */
export function csvDrafts(text: string, file: string): Draft[] {
  const fullness = (separator: string): number => Math.max(0, ...rowsOf(text, separator, HEADER_ROWS).map(fieldCount));
  const [separator = ','] = SEPARATORS.toSorted((a, b) => fullness(b) - fullness(a));
  let rows: Row[];
  try {
    rows = rowsOf(text, separator);
  } catch (error) {
    const message = `${file} is not valid CSV. ${messageOf(error)}.`;
    throw new SkillwrightError({ code: 'unparsable_file', message, hint: 'Correct the file, then import it again.' });
  }
  const drafts = tableDrafts(rows, file);
  if (drafts) return drafts;
  throw new SkillwrightError({
    code: 'unparsable_file',
    message: `${file} has no column of requirements.`,
    hint: HINT,
  });
}
