// agents/openai.yaml, and its agreement with the frontmatter.
import path from 'node:path';
import { isMapping, itemsAt, type Mapping, valueAt } from '../../files/data.js';
import { parseData } from '../../files/parse.js';
import { hostsWhere } from '../../hosts/profiles.js';
import { asFlag } from '../../skill/fields.js';
import { messageOf } from '../../store/errors.js';
import type { Problem, Rule } from '../rule.js';
import type { Subject } from '../subject.js';
import { lengthOf } from './identity.js';

const ROUTE = 'agents/openai.yaml';
const READERS = hostsWhere((profile) => profile.readsOpenAiFile);
const POLICY = 'allow_implicit_invocation';

type Complaint = [key: string, message: string];

/** Each field of `interface`, with what is wrong with a value of it. */
const FIELDS: Record<string, (value: string, subject: Subject) => string | false> = {
  display_name: (value) => !value.trim() && 'is empty',
  short_description: (value) =>
    (lengthOf(value) < 25 || lengthOf(value) > 64) && `has ${lengthOf(value)} characters, and should have 25 to 64`,
  icon_small: missingIcon,
  icon_large: missingIcon,
  brand_color: (value) => !/^#[\da-f]{6}$/i.test(value) && 'is not a colour such as "#3B82F6"',
  default_prompt: () => false,
};

function missingIcon(value: string, { inventory }: Subject): string | false {
  return !inventory.entries.has(path.posix.normalize(value)) && 'names no file in the skill';
}

function* fieldComplaints(data: Mapping, subject: Subject): Generator<Complaint> {
  for (const key of ['interface', 'dependencies', 'policy'])
    if (data[key] != null && !isMapping(data[key])) yield [key, `"${key}" is not a mapping.`];
  for (const [key, judge] of Object.entries(FIELDS)) {
    const value = valueAt(data, 'interface', key);
    const wrong =
      value !== undefined && (typeof value === 'string' ? judge(value, subject) : 'is not a text in quotes');
    if (wrong) yield [key, `"interface.${key}" ${wrong}.`];
  }
  const isTool = (tool: unknown): boolean =>
    valueAt(tool, 'type') === 'mcp' && typeof valueAt(tool, 'value') === 'string';
  if (!itemsAt(data, 'dependencies', 'tools').every(isTool))
    yield ['tools', 'Each of "dependencies.tools" needs `type: "mcp"` and a `value`.'];
  if (typeof (valueAt(data, 'policy', POLICY) ?? true) !== 'boolean')
    yield [POLICY, `"policy.${POLICY}" is not a bare true or false.`];
  if (POLICY in data) yield [POLICY, `"${POLICY}" has no effect outside "policy".`];
}

function* disagreements(data: Mapping, subject: Subject): Generator<Complaint> {
  const name = subject.text('name');
  const prompt = valueAt(data, 'interface', 'default_prompt');
  if (
    name &&
    typeof prompt === 'string' &&
    !prompt
      .split(`$${name}`)
      .slice(1)
      .some((rest) => !/^[\w-]/.test(rest))
  )
    yield ['default_prompt', `"interface.default_prompt" does not name the skill as $${name}.`];
  const isImplicit = asFlag(valueAt(data, 'policy', POLICY)) ?? true;
  const isDisabled = asFlag(subject.document.frontmatter['disable-model-invocation']) ?? false;
  if (isImplicit === isDisabled)
    yield [
      POLICY,
      `"policy.${POLICY}" is ${isImplicit} and so is "disable-model-invocation": only some hosts let the model start the skill.`,
    ];
}

/** The file's data, or why it has none. Undefined where the skill has no such file. */
function openAiFileOf(subject: Subject): { data?: Mapping; reason?: string } | undefined {
  const page = subject.others.get(ROUTE);
  try {
    return page && { data: parseData(page.text, 'yaml', ROUTE) };
  } catch (error) {
    return { reason: messageOf(error) };
  }
}

function located(subject: Subject, complaints: Iterable<Complaint>): Problem[] {
  const page = subject.others.get(ROUTE);
  return Array.from(complaints, ([key, message]) => ({
    message,
    page,
    offset: Math.max(0, page?.text.indexOf(`${key}:`) ?? 0),
    hosts: READERS,
  }));
}

export const OPENAI_RULES: readonly Rule[] = [
  {
    id: 'openai-invalid',
    severity: 'error',
    summary: '`agents/openai.yaml` does not parse',
    remedy: 'Correct the YAML: bare keys, and texts in double quotes.',
    check(subject) {
      const reason = subject.once(openAiFileOf)?.reason;
      return reason ? located(subject, [['\0', reason]]) : [];
    },
  },
  {
    id: 'openai-field',
    severity: 'warning',
    summary: 'A field of `agents/openai.yaml` has a wrong value',
    remedy: 'Correct the value, or remove the field.',
    check(subject) {
      const data = subject.once(openAiFileOf)?.data;
      return data ? located(subject, fieldComplaints(data, subject)) : [];
    },
  },
  {
    id: 'openai-disagrees',
    severity: 'warning',
    summary: '`agents/openai.yaml` and the frontmatter disagree on the name, or on who may start the skill',
    remedy: 'Make the two files say the same.',
    check(subject) {
      const file = subject.once(openAiFileOf);
      if (file) return file.data ? located(subject, disagreements(file.data, subject)) : [];
      const key = 'disable-model-invocation';
      if (!asFlag(subject.document.frontmatter[key])) return [];
      const message = `Not every host reads "${key}", and there is no ${ROUTE} to say the same.`;
      const remedy = `Add ${ROUTE} with \`policy: {${POLICY}: false}\`.`;
      return [{ message, remedy, severity: 'info', offset: subject.offsetOf(key), hosts: READERS }];
    },
  },
];
