// What commands share in declaring themselves: parsers of values as Commander takes them, options and help.
import { type Command, InvalidArgumentError } from 'commander';
import { listOf } from '../text/format.js';

/** For an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** One of a fixed set of words, in any letter case. */
export function oneOf<Choice extends string>(choices: readonly Choice[]): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((candidate) => candidate.toLowerCase() === value.trim().toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`Use ${listOf(choices, 'or')}.`);
    return choice;
  };
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    const number = /^\d+$/.test(value.trim()) ? Number(value) : Number.NaN;
    if (!(number >= least && number <= most))
      throw new InvalidArgumentError(`Use a whole number from ${least} to ${most}.`);
    return number;
  };
}

/** For a list that may be repeated or written with commas. */
export function commaList(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(/[,，]/).flatMap((item) => item.trim() || [])];
}

/** Such a list of some of a fixed set of words. */
export function someOf<Choice extends string>(choices: readonly Choice[]) {
  return (value: string, earlier: readonly Choice[] = []): Choice[] => [
    ...earlier,
    ...commaList(value).map(oneOf(choices)),
  ];
}

/** The end of a command's help. Each line is what follows `skillwright`. */
export function examples(...lines: string[]): string {
  return ['', lines.length > 1 ? 'Examples:' : 'Example:', ...lines.map((line) => `  skillwright ${line}`)].join('\n');
}

export function periodOptions(command: Command): Command {
  return command
    .option('--since <when>', 'from this date or time ago, such as 2027-01-31 or 30d')
    .option('--until <when>', 'up to and including this date, or up to this time ago');
}
