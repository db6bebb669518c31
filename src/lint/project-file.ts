import path from 'node:path';
import * as z from 'zod';
import { isMapping } from '../files/data.js';
import { realPath } from '../files/paths.js';
import { readExactText } from '../files/read.js';
import { slashed } from '../files/spelling.js';
import { errorAt, type Located, validateAt } from '../files/strict.js';
import { parseStrictYaml } from '../files/strict-yaml.js';
import { list, section } from '../settings/fields.js';
import { asFlag } from '../skill/fields.js';
import { meantWord } from '../text/slips.js';
import { DEFAULT_BUDGETS, type ProjectRules } from './config.js';
import { RULE_CATALOGUE } from './rules/table.js';
import { SEVERITIES } from './severity.js';

const MAX_BYTES = 256 * 1024;

/** The data with its keys in lower case, as far down as `depth`. */
export function withLowerKeys(data: unknown, depth: number): unknown {
  if (depth === 0 || !isMapping(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key.toLowerCase(), withLowerKeys(value, depth - 1)]),
  );
}

function levelOf(typed: unknown): unknown {
  const flag = asFlag(typed);
  if (flag !== undefined) return flag ? 'on' : 'off';
  return String(typed)
    .toLowerCase()
    .replace(/^warn$/, 'warning');
}

const budget = z.preprocess(
  (typed) =>
    typeof typed === 'string' && /^\d+(?:[,_ ]\d{3})*$/.test(typed) ? Number(typed.replace(/\D/g, '')) : typed,
  z.int('expected a whole number').min(1),
);
const level = z.preprocess(levelOf, z.enum(['on', 'off', ...SEVERITIES], 'expected on, off, error, warning or info'));
const schema = section({
  version: z.coerce.number().max(1, 'it is for a newer Skillwright').optional(),
  rules: z.record(z.string(), level).nullish(),
  budgets: section({
    lines: budget.default(DEFAULT_BUDGETS.lines),
    tokens: budget.default(DEFAULT_BUDGETS.tokens),
    description: budget.optional(),
  }),
  sections: list(),
  ignore: list(),
});

function refuseUnknownRule(source: Located, id: string): void {
  const ids = RULE_CATALOGUE.map((rule) => rule.id);
  if (ids.includes(id)) return;
  const meant = meantWord(id, ids);
  const advice = meant ? `did you mean "${meant}"` : '`skillwright lint --rules` lists them';
  throw errorAt(source, ['rules', id], 'unknown_rule', `there is no rule "${id}" (${advice})`);
}

export function readProjectRules(file: string): ProjectRules {
  const source = parseStrictYaml(readExactText(file, MAX_BYTES), file);
  const { rules, budgets, sections, ignore } = validateAt(source, [], schema, withLowerKeys(source.data, 2));
  const chosen = Object.entries(rules ?? {});
  for (const [id] of chosen) refuseUnknownRule(source, id);
  const folder = slashed(realPath(path.dirname(file)) ?? '');
  return {
    rules: Object.fromEntries(chosen.flatMap(([id, state]) => (state === 'on' ? [] : [[id, state]]))),
    budgets,
    sections: sections.map((heading) => heading.replace(/^#+\s*/, '').trim()),
    ignore: ignore.map((pattern) => path.posix.join(folder, pattern.replaceAll('\\', '/')).replace(/\/$/, '')),
  };
}
