/** A domain may begin with a digit, as 163.com does. What follows `react@18.3` or `icon@2x` is none. */
const EMAIL =
  /(?<![\w\p{sc=Latin}.+-])(?!git@)[\w\p{sc=Latin}.+-]{1,64}(?:@|%40)(?!\d+\.\d|\dx\.)(?:[\d\p{sc=Latin}][\w\p{sc=Latin}-]{0,62}\.){1,8}[a-z]{2,}/giu;

/** A Chinese mobile number, or a North American one. Only the words before it tell it from any other number. */
const LOCAL_NUMBER = String.raw`(?=[(\d])(?<=(?:[\u4e00-\u9fff]|tel|phone|mobile|sms|call).{0,16})(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})`;
const PHONE = new RegExp(String.raw`(?<![\w.+/-])(?:\+[1-9](?:[ -]?\d){9,13}|${LOCAL_NUMBER})(?![\w-]|\.\d)`, 'gi');

/** A Chinese resident's: a region, a date of birth and four more. */
const ID_NUMBER = /(?<![\w.-])[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\d{3}[\dx](?![\w-])/gi;

/** Gives what stands in place of a private value of that kind. */
export type Blank = (kind: string, value: string) => string;

export const plainBlank: Blank = (kind) => `<${kind}>`;

/** The text with `<email>` for each e-mail address, `<phone>` for each telephone number and `<id>` for each identity number. */
export const withoutAddresses = (text: string, blank: Blank = plainBlank): string =>
  text
    .replace(EMAIL, (address) => blank('email', address))
    .replace(PHONE, (number) => blank('phone', number))
    .replace(ID_NUMBER, (number) => blank('id', number));
