/** A domain may begin with a digit, as 163.com does. What follows `react@18.3` or `icon@2x` is none. */
const EMAIL =
  /(?<![\w\p{sc=Latin}.+-])(?!git@)[\w\p{sc=Latin}.+-]{1,64}(?:@|%40)(?!\d+\.\d|\dx\.)(?:[\d\p{sc=Latin}][\w\p{sc=Latin}-]{0,62}\.){1,8}[a-z]{2,}/giu;

/** A Chinese mobile number, one with a country's code, or a North American one. Other spellings cannot be told from any number. */
const PHONE =
  /(?<![\w.+/-])(?:(?:\+?86[ -]?)?1[3-9]\d(?:\d{8}|[ -]\d{4}[ -]\d{4})|\+[1-9](?:[ -]?\d){9,13}|(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})(?![\w-]|\.\d)/g;

/** Gives what stands in place of a private value of that kind. */
export type Blank = (kind: string, value: string) => string;

export const plainBlank: Blank = (kind) => `<${kind}>`;

/** The text with `<email>` for each e-mail address, and `<phone>` for each telephone number. */
export const withoutAddresses = (text: string, blank: Blank = plainBlank): string =>
  text.replace(EMAIL, (address) => blank('email', address)).replace(PHONE, (number) => blank('phone', number));
