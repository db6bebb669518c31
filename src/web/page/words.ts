// The English is its own key, so the compiler finds any phrase that has no Chinese.
import { CHINESE } from './chinese.js';
import { preference } from './store.js';

export type Phrase = keyof typeof CHINESE;

export const language = preference('language', ['en', 'zh'], navigator.language.startsWith('zh') ? 'zh' : 'en');

export const number = (value: number): string => value.toLocaleString(language.value);

/** For words that come with the data. One that we do not know stays as it is. */
export function word(text: string, values: Record<string, string | number> = {}): string {
  const known = language.value === 'zh' && Object.hasOwn(CHINESE, text) ? CHINESE[text as Phrase] : text;
  const [one = '', many = one] = 'n' in values ? known.split('|') : [known];
  return (values.n === 1 ? one : many).replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = values[name] ?? whole;
    return typeof value === 'number' ? number(value) : value;
  });
}

/** `{name}` stands for a value. `one|many` is chosen by the value `n`. */
export const t = (phrase: Phrase, values?: Record<string, string | number>): string => word(phrase, values);

/** A bare date is a day in the user's own time zone. */
export function day(time: string): string {
  const date = new Date(time.length === 10 ? `${time}T00:00` : time);
  return date.toLocaleDateString(language.value, {
    month: language.value === 'zh' ? 'numeric' : 'short',
    day: 'numeric',
  });
}

export function moment(time: string): string {
  return new Date(time).toLocaleString(language.value, { dateStyle: 'medium', timeStyle: 'short' });
}
