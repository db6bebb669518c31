import type { CatalogueEntry } from './entry.js';
import { repositoryOf, repositoryUrl } from './naming.js';

const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replace(/\\\||&#124;/g, '|').trim());

/** `12,345`, `12.3k` or `⭐ 12345`. */
function starsIn(cell = ''): number | undefined {
  const [, digits, unit = ''] = /(\d[\d, ]*(?:\.\d+)?) ?([km])?/i.exec(cell) ?? [];
  const scale = { k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1;
  return digits === undefined ? undefined : Math.round(Number(digits.replace(/[, ]/g, '')) * scale);
}

/** The day that the page gives for itself, as `24.10.2026` or `2026-10-24`. */
function dateIn(text: string): string | undefined {
  const [, written] = /updated\W{1,6}(\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4})/i.exec(text) ?? [];
  const date = written?.split('.').reverse().join('-');
  return date !== undefined && !Number.isNaN(Date.parse(date)) ? date : undefined;
}

/** The repositories in a page's Markdown tables. Columns are found by their headings. */
export function readRanking(text: string, source: string, today: string): CatalogueEntry[] {
  const date = dateIn(text) ?? today;
  let headings: string[] = [];
  return text.split(/\r\n?|\n/).flatMap((line): CatalogueEntry[] => {
    const cells = cellsOf(line);
    const cell = (heading: RegExp): string | undefined => cells[headings.findIndex((one) => heading.test(one))];
    if (cells.length < 2) return [];
    const repository = repositoryOf(/https:\/\/github\.com\/[^\s)|>"\]]+/.exec(cell(/repo|name/i) ?? line)?.[0]);
    if (!repository) {
      if (cells.some((one) => /^\W{0,4}description\W{0,4}$/i.test(one))) headings = cells;
      return [];
    }
    if (headings.length === 0) return [];
    return [
      {
        name: repository.split('/')[1] as string,
        kind: 'repository',
        description: cell(/description/i) ?? '',
        url: repositoryUrl(repository),
        repository,
        isWhole: true,
        stars: starsIn(cell(/star|⭐/i)),
        install: `claude plugin marketplace add ${repository}`,
        source,
        date,
      },
    ];
  });
}
