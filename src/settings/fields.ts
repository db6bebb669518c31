import * as z from 'zod';

/** A group of settings. A heading with nothing under it is as good as none. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => value ?? {}, z.strictObject(shape)).prefault({});
}

/** A switch. YAML users also write yes, no, on and off. */
export function flag(fallback: boolean) {
  return z.union([z.boolean(), z.stringbool()], 'expected true or false').default(fallback);
}

/** A list, empty by default. A lone value is a list of one. */
export function list<Item extends z.ZodType = z.ZodString>(item?: Item) {
  const items = z.array((item ?? z.string().min(1)) as Item);
  return z.preprocess((value) => [value ?? []].flat(), items).prefault([]);
}
