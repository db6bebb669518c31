import * as z from 'zod';
import { isMapping, type Mapping } from '../../files/data.js';
import { errorAt, type KeyPath, type Located, validateAt } from '../../files/strict.js';
import { messageOf } from '../../store/errors.js';
import type { Check, Grader, Target } from './case.js';

const words = z.string().trim().min(1, 'expected some text');
const amount = z.int().min(0);
const target = z
  .union(
    [z.enum(['last_message', 'trace', 'files']), z.object({ source: z.literal('file'), path: words })],
    'expected last_message, trace, files or {source: file, path}',
  )
  .default('last_message')
  .transform((given): Target => (typeof given === 'string' ? given : { file: given.path }));
const match = z.string().regex(/^(?:contains|not_contains|count:\d+)$/, 'expected contains, not_contains or count:N');

/** A check's type as people spell it, such as `Tool-Used`. */
export const spellType = (typed: unknown): string =>
  String(typed)
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('_') ?? '';

const common = z.object({
  type: z.string().transform(spellType).optional(),
  id: z.unknown().optional(),
  name: z.string().optional(),
  text: words.optional(),
  description: z.string().optional(),
  weight: z.number().positive().default(1),
  arm: z.enum(['with-only', 'both']).optional(),
  role: z.enum(['assertion', 'required', 'forbidden']).optional(),
});

function rangeOf(wanted: string): { min: number; max?: number } {
  if (wanted === 'contains') return { min: 1 };
  const exactly = wanted === 'not_contains' ? 0 : Number(wanted.slice('count:'.length));
  return { min: exactly, max: exactly };
}

function kind<Shape extends z.ZodRawShape>(shape: Shape, toGrader: (options: z.output<z.ZodObject<Shape>>) => Grader) {
  return { keys: Object.keys(shape), schema: z.object(shape).transform(toGrader) };
}

/** The graders, by the names and options that `claude plugin eval` gives them, and our `script`. */
const KINDS = new Map(
  Object.entries({
    regex: kind(
      { pattern: z.string().min(1), flags: z.string().default(''), match: match.default('contains'), target },
      ({ match: wanted, ...rest }) => ({ type: 'regex', ...rest, ...rangeOf(wanted) }),
    ),
    tool_used: kind(
      { tool: words, input_match: z.string().optional(), min: amount.optional(), max: amount.optional() },
      ({ tool, input_match, max, min = max === 0 ? 0 : 1 }) => ({
        type: 'tool_used',
        tool,
        input: input_match,
        min,
        max,
      }),
    ),
    tool_order: kind({ before: words, after: words }, (tools) => ({ type: 'tool_order', ...tools })),
    file_exists: kind({ path: words, exists: z.boolean().default(true) }, (file) => ({ type: 'file_exists', ...file })),
    script: kind({ command: words }, ({ command }) => ({ type: 'script', command })),
    llm: kind({ criteria: words, focus: target }, ({ criteria, focus }) => ({ type: 'llm', criteria, target: focus })),
    baseline: kind(
      { baseline_file: words, criteria: words.default('The task is done well.') },
      ({ criteria, baseline_file }) => ({ type: 'llm', criteria, target: 'trace', reference: baseline_file }),
    ),
  }),
);

/** Another author's check may share a type's name with ours and mean something else, so we never guess at one. */
function whyUnsupported(given: Mapping): string | undefined {
  const keys = KINDS.get(spellType(given.type))?.keys;
  if (!keys) return `the check type "${given.type}" is unknown`;
  if ([given.target, given.focus].includes('mock_calls')) return 'mocked MCP calls are not recorded';
  const stray = Object.keys(given).find((key) => !keys.includes(key) && !Object.hasOwn(common.shape, key));
  return stray && `a ${given.type} check has no option "${stray}"`;
}

function checkPatterns(source: Located, keys: KeyPath, grader: Grader): void {
  try {
    if (grader.type === 'regex') new RegExp(grader.pattern, grader.flags);
    if (grader.type === 'tool_used') new RegExp(grader.input ?? '');
  } catch (error) {
    throw errorAt(
      source,
      [...keys, grader.type === 'regex' ? 'pattern' : 'input_match'],
      'wrong_type',
      messageOf(error),
    );
  }
}

function readGrader(source: Located, keys: KeyPath, given: Mapping): Grader {
  const reason = whyUnsupported(given);
  const schema = KINDS.get(spellType(given.type))?.schema;
  if (reason || !schema) return { type: 'unsupported', reason: reason ?? '' };
  const grader = validateAt(source, keys, schema, given);
  checkPatterns(source, keys, grader);
  return grader;
}

function describe(grader: Grader): string {
  switch (grader.type) {
    case 'regex':
      return `${grader.max === 0 ? 'Does not match' : 'Matches'} /${grader.pattern}/${grader.flags}`;
    case 'tool_used':
      return `${grader.max === 0 ? 'Does not use' : 'Uses'} ${grader.tool}`;
    case 'tool_order':
      return `Uses ${grader.before} before ${grader.after}`;
    case 'file_exists':
      return `${grader.exists ? 'Makes' : 'Does not make'} ${grader.path}`;
    case 'script':
      return `Passes \`${grader.command}\``;
    case 'llm':
      return grader.criteria;
    case 'unsupported':
      return grader.reason;
  }
}

/** A plain statement, which a judge decides from all that the run did. */
export function statement(text: string, role: Check['role'] = 'assertion'): Check {
  return { text, role, weight: 1, withSkillOnly: false, grader: { type: 'llm', criteria: text, target: 'trace' } };
}

/** Reads the check `given` at `keys`: a statement, `{text}`, or a grader with its `type`. */
export function readCheck(source: Located, keys: KeyPath, given: unknown, role: Check['role']): Check {
  if (!isMapping(given)) return statement(validateAt(source, keys, words, given), role);
  const { type, text, description, name, weight, arm, ...rest } = validateAt(source, keys, common, given);
  const said = text ?? description;
  const isStatement = type === undefined || (!KINDS.has(type) && text !== undefined && hasOnlyCommonKeys(given));
  const grader = isStatement
    ? statement(validateAt(source, [...keys, 'text'], words, said)).grader
    : readGrader(source, keys, given);
  const needsSkill = grader.type === 'tool_used' && grader.tool.toLowerCase() === 'skill' && grader.min > 0;
  return {
    text: said || name || describe(grader),
    role: rest.role ?? role,
    weight,
    withSkillOnly: arm ? arm === 'with-only' : needsSkill,
    grader,
  };
}

/** In `{text, type}` and nothing more, the type is only the author's label for a statement. */
function hasOnlyCommonKeys(given: Mapping): boolean {
  return Object.keys(given).every((key) => Object.hasOwn(common.shape, key));
}
