import * as z from 'zod';

/** A group of settings. A heading with nothing under it is as good as none. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => value ?? {}, z.strictObject(shape)).prefault({});
}

/** A switch. YAML users also write yes, no, on and off. */
export function flag(fallback: boolean) {
  return z.union([z.boolean(), z.stringbool()], 'expected true or false').default(fallback);
}

const COMMA_AFTER_PATH = /[,，](?=\s*(?:$|[~/\\.*]|\w+:[\\/]))/;
const COMMA_AFTER_WORD = /(?<!\d)[,，]|[,，](?!\d)/;

/** The items of a list that was typed with commas. One inside a folder's name, or between digits, parts nothing. */
export function itemsIn(text: string): string[] {
  return text
    .split(COMMA_AFTER_PATH)
    .flatMap((part) => (/[\\/]/.test(part) ? part : part.split(COMMA_AFTER_WORD)))
    .flatMap((item) => item.trim() || []);
}

/** A list, empty by default. It may be written without brackets. */
export function list<Item extends z.ZodType = z.ZodString>(item?: Item) {
  const items = z.array((item ?? z.string().min(1)) as Item);
  return z
    .preprocess((value) => (typeof value === 'string' ? itemsIn(value) : [value ?? []].flat()), items)
    .prefault([]);
}
