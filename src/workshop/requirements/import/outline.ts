// What marks a list or a section where Markdown does not.

/** How Chinese numbers a list: 1、 一、 (3) （三） 1） ① */
const NUMBER = String.raw`(?:\d+|[一二三四五六七八九十]+)`;
const MARK = String.raw`(?:[•·①-⑳]|${NUMBER}(?:[、）]|．(?!\d))|[(（]${NUMBER}[)）])\s*`;
export const LIST_MARK: RegExp = new RegExp(`^${MARK}`);
export const NOT_WANTED: RegExp = new RegExp(
  String.raw`^(?:${MARK}|\d[\d.]* )?(?:${[
    '(?:out of|not in) scope|out-of-scope|non[- ]?goals?|not (?:included|planned|doing)|exclusions|open questions',
    "(?:won['’]t|will not) (?:have|do)|references|(?:table of )?contents",
    '非目标|范围之?外|不在(?:本期)?范围之?内?|(?:本期|本次|这次|明确)?暂?不(?:做|支持|包含|包括|考虑)(?:的(?:事情?|内容|功能))?|待定问题|参考资料|目录',
  ].join('|')})[:：]?$`,
  'i',
);
const OUTLINE_MARK = /^[一二三四五六七八九十]+、/;
const MARKDOWN_ITEM = /^(?:[-*+]|\d+[.)])\s/;

/** Follows the sections of plain text, of which only those that exclude something matter. */
export class Outline {
  private excluding?: { title: string; hasItems: boolean };
  private sections?: boolean;

  constructor(private readonly lines: readonly string[]) {}

  /** The title of the section, if nothing in it is asked for. */
  get unwanted(): string | undefined {
    return this.excluding?.title;
  }

  /** A line such as `二、功能` heads a section if other lines part it from its fellows. */
  isHeading(line: string, number: number): boolean {
    if (!OUTLINE_MARK.test(line) || OUTLINE_MARK.test(this.nearest(number, -1))) return false;
    return !OUTLINE_MARK.test(this.nearest(number, 1)) && this.hasSections();
  }

  /** Takes a heading, or a line that is no item. An exclusion holds for the list that follows it. */
  meetText(line: string, isHeading: boolean): void {
    if (NOT_WANTED.test(line)) this.excluding = { title: line, hasItems: false };
    else if (isHeading || this.excluding?.hasItems) this.excluding = undefined;
  }

  meetItem(): void {
    if (this.excluding) this.excluding.hasItems = true;
  }

  /** Whether any such line has a list of another kind below it. If none has, they are the items themselves. */
  private hasSections(): boolean {
    const isOther = (line: string): boolean =>
      MARKDOWN_ITEM.test(line) || (LIST_MARK.test(line) && !OUTLINE_MARK.test(line));
    this.sections ??= this.lines.some(
      (line, at) =>
        OUTLINE_MARK.test(line) && isOther(this.nearest(at + 1, 1)) && !OUTLINE_MARK.test(this.nearest(at + 1, -1)),
    );
    return this.sections;
  }

  /** The next line with text, above or below the one with that number. */
  private nearest(number: number, step: number): string {
    let at = number - 1 + step;
    while (this.lines[at]?.trim() === '') at += step;
    return this.lines[at]?.trim() ?? '';
  }
}
