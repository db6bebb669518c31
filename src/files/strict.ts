import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type * as z from 'zod';
import { SkillwrightError } from '../store/errors.js';
import { lineAt } from '../text/edits.js';

export type KeyPath = readonly (string | number)[];

/** Parsed data that still knows where in its file each value stands. */
export interface Located {
  file: string;
  text: string;
  data: unknown;
  /** Where the value at these keys begins in the text, or undefined if there is none. */
  offsetOf: (keys: KeyPath) => number | undefined;
}

const MAX_DEPTH = 100;
const STRICT = { disallowComments: true, allowTrailingComma: false };

/** An error that begins `file:line:column`. */
export function errorAtOffset(
  { file, text }: Pick<Located, 'file' | 'text'>,
  offset: number,
  code: string,
  what: string,
): SkillwrightError {
  const before = text.slice(0, offset);
  const column = offset - Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'));
  const message = `${file}:${lineAt(text, offset)}:${column}: ${what}.`;
  return new SkillwrightError({ code, message, hint: 'Correct the file, then run the command again.' });
}

/** An error at the value with these keys, or at the nearest value around it. */
export function errorAt(source: Located, keys: KeyPath, code: string, what: string): SkillwrightError {
  const offset = source.offsetOf(keys);
  if (offset === undefined && keys.length > 0) return errorAt(source, keys.slice(0, -1), code, what);
  return errorAtOffset(source, offset ?? 0, code, what);
}

/** Checks the `value` found at `keys` against a schema. The first fault is thrown with its position. */
export function validateAt<Schema extends z.ZodType>(
  source: Located,
  keys: KeyPath,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = [...keys, ...((issue?.path ?? []) as KeyPath)];
  const pointed = issue?.code === 'unrecognized_keys' ? [...place, ...issue.keys.slice(0, 1)] : place;
  const what = issue?.message.replace(/^Invalid input: /, '');
  throw errorAt(source, pointed, 'wrong_type', `${place.join('.') || 'the top level'} is wrong: ${what}`);
}

/** Parses JSON that proofs rest on: a key given twice, a number that is not finite and deep nesting are errors. */
export function parseStrictJson(text: string, file: string): Located {
  const refuse = (offset: number, what: string, code = 'unparsable_file'): never => {
    throw errorAtOffset({ file, text }, offset, code, what);
  };
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(offset, `values are nested more than ${MAX_DEPTH} deep`);
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(key, offset) {
        if (open.at(-1)?.has(key)) refuse(offset, `the key "${key}" appears twice`, 'duplicate_key');
        open.at(-1)?.add(key);
      },
      onLiteralValue(value, offset) {
        if (typeof value === 'number' && !Number.isFinite(value)) refuse(offset, 'the number is too large');
      },
      onError(error, offset) {
        const words = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
        refuse(offset, `this is not valid JSON: ${words.toLowerCase()}`);
      },
    },
    STRICT,
  );
  const offsetOf = (keys: KeyPath): number | undefined => {
    const root = parseTree(text);
    return root && findNodeAtLocation(root, [...keys])?.offset;
  };
  return { file, text, data: JSON.parse(text), offsetOf };
}
