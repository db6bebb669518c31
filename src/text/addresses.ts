/** A domain may begin with a digit, as 163.com does. What follows `react@18.3` or `icon@2x` is none. */
const EMAIL =
  /(?<![\w\p{sc=Latin}.+-])(?!git@)[\w\p{sc=Latin}.+-]{1,64}(?:@|%40)(?!\d+\.\d|\dx\.)(?:[\d\p{sc=Latin}][\w\p{sc=Latin}-]{0,62}\.){1,8}[a-z]{2,}/giu;

/** The text with `<email>` for each e-mail address. */
export const withoutAddresses = (text: string): string => text.replace(EMAIL, '<email>');
