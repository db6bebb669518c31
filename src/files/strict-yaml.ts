import { type Document, isNode, isScalar, parseDocument, type Scalar, visit } from 'yaml';
import { messageOf, SkillwrightError } from '../store/errors.js';
import { formatBytes } from '../text/format.js';
import { errorAtOffset, type KeyPath, type Located } from './strict.js';
import { ALIAS_LOOP, holdsItself } from './yaml.js';

const MAX_ALIASES = 20;
/** Keeping positions takes over a hundred times the text's size in memory. */
const MAX_LENGTH = 4 * 2 ** 20;

/** The parser's own check compares each key with all before it. */
function repeatedKey(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set();
      const keys = items.map(({ key }) => key).filter(isScalar);
      repeated ??= keys.find(({ value }) => seen.size === seen.add(value).size);
    },
  });
  return repeated;
}

/** Parses YAML, the whole of `text` or a span of it, keeping positions. A key given twice is an error. */
export function parseStrictYaml(text: string, file: string, { start, end } = { start: 0, end: text.length }): Located {
  const refuse = (offset: number, why: string, code = 'unparsable_file'): never => {
    throw errorAtOffset({ file, text }, start + offset, code, `this is not valid YAML: ${why}`);
  };
  if (end - start > MAX_LENGTH) {
    const message = `${file} holds more than ${formatBytes(MAX_LENGTH)} of YAML, which is the limit.`;
    throw new SkillwrightError({ code: 'file_too_large', message, hint: 'Split it into several files.' });
  }
  // The parser does not take a lone carriage return for a line end; the swap keeps every offset.
  const source = text.slice(start, end).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(source, { prettyErrors: false, uniqueKeys: false });
  const [error] = document.errors;
  if (error) refuse(error.pos[0], error.message);
  const repeated = repeatedKey(document);
  if (repeated) refuse(repeated.range?.[0] ?? 0, `the key "${repeated.value}" appears twice`, 'duplicate_key');
  const offsetOf = (keys: KeyPath): number | undefined => {
    const node = document.getIn(keys, true);
    return isNode(node) && node.range ? start + node.range[0] : undefined;
  };
  try {
    // The library counts the anchor as one.
    const data = document.toJS({ maxAliasCount: MAX_ALIASES + 1 }) ?? {};
    if (holdsItself(data)) throw new Error(ALIAS_LOOP);
    return { file, text, data, offsetOf };
  } catch (cause) {
    return refuse(0, messageOf(cause).replace(/^Excessive alias.*/, `an anchor has more than ${MAX_ALIASES} aliases`));
  }
}
