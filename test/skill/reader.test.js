import fc from 'fast-check';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { parseYaml } from '../../src/files/yaml.ts';
import { defaultConfig } from '../../src/lint/config.ts';
import { mend } from '../../src/lint/mend.ts';
import { FILE_RULES } from '../../src/lint/rules/file.ts';
import { Subject } from '../../src/lint/subject.ts';
import { parseDocument } from '../../src/skill/document.ts';
import { readEverydayYaml } from '../../src/skill/everyday-yaml.ts';
import { asFlag, salvageOpenAiFile } from '../../src/skill/fields.ts';
import { newUser } from '../support/user.js';

const BODY = '\n# Steps\n\nDo it: now.\n\n---\n\nname: not this\n';
const KEYS = 'name: kiln\ndescription: Fires pots.\n';
const SAID = 'Fires pots.';
const withYaml = (yaml) => `---\n${yaml}\n---\n${BODY}`;
const withValue = (value) => withYaml(`name: kiln\ndescription: ${value}\nlicense: MIT`);
const read = (text) => parseDocument(Buffer.from(text));

function mended(bytes) {
  const inventory = { entries: new Map(), unlisted: [], watched: [] };
  const subject = new Subject({ file: '/kiln/SKILL.md', places: [] }, parseDocument(bytes), inventory);
  return mend(subject, bytes, FILE_RULES, defaultConfig({})).bytes;
}

const BROKEN = {
  'a colon at the end': [withValue('Use for:'), 'Use for:'],
  'a backtick first': [withValue('`kiln` fires pots.'), '`kiln` fires pots.'],
  'bold type first': [withValue('**Fires** pots.'), '**Fires** pots.'],
  'a percent sign first': [withValue('% of pots that crack'), '% of pots that crack'],
  'a bracket first': [withValue('[Beta] Fires pots.'), '[Beta] Fires pots.'],
  'braces all round': [withValue('{{what it does}}'), '{{what it does}}'],
  'a dash first': [withValue('- Fires pots.'), '- Fires pots.'],
  'an exclamation mark first': [withValue('!hot Fires pots.'), '!hot Fires pots.'],
  'a hash first': [withValue('#1 way to fire pots'), '#1 way to fire pots'],
  'quotes in quotes': [withValue('"Use on "raw" pots."'), 'Use on "raw" pots.'],
  'a Windows path in quotes': [withValue('"Reads C:\\Users\\pots."'), 'Reads C:\\Users\\pots.'],
  'an unindented second line': [withValue('Fires\npots.'), SAID],
  'an unindented block': [withValue('>-\nFires\npots.'), SAID],
  "text on the block's own line": [withValue('>- Fires pots.'), SAID],
  'a block indented with tabs': [withValue('>-\n\tFires\n\tpots.'), SAID],
  'a control character': [withValue('Fires\x7fpots.'), 'Fires\x7fpots.'],
  'no space after the colon': [withYaml('name:kiln\ndescription:Fires pots.'), SAID],
  'no space, and a later colon': [withYaml('name: kiln\ndescription:Use when: firing'), 'Use when: firing'],
  'full-width colons': [withYaml('name：kiln\ndescription：烧制陶器。'), '烧制陶器。'],
  'a no-break space': [withYaml('name: kiln\ndescription:\u00a0Fires pots.'), SAID],
  'keys in capitals': [withYaml('Name: kiln\nDESCRIPTION: Fires pots.'), SAID],
  'a key adrift': [withYaml('name: kiln\n description: Fires pots.'), SAID],
  'a later key adrift': [withYaml(`${KEYS}  license: MIT`), SAID],
  'a bare glob': [withYaml(`${KEYS}paths: **/*.clay`), SAID],
  'a colon in nested text': [withYaml(`${KEYS}metadata:\n  note: heat: high`), SAID],
  'no opening fence': [`${KEYS}---\n${BODY}`, SAID],
  'no closing fence, and a rule in the body': [`---\n${KEYS}${BODY}`, SAID],
  'dots for a closing fence': [`---\n${KEYS}...\n${BODY}`, SAID],
  'two dashes for a closing fence': [`---\n${KEYS}--\n${BODY}`, SAID],
  'an indented closing fence': [`---\n${KEYS} ---\n${BODY}`, SAID],
  'long dashes': [`—\n${KEYS}—\n${BODY}`, SAID],
  'four dashes': [`----\n${KEYS}----\n${BODY}`, SAID],
  'a zero-width space first': [`\u200b---\n${KEYS}---\n${BODY}`, SAID],
  'two byte order marks': [`\ufeff\ufeff---\n${KEYS}---\n${BODY}`, SAID],
  'a title first': [`# Kiln\n\n---\n${KEYS}---\n${BODY}`, SAID],
  'carriage returns in the frontmatter': [
    `---\n${KEYS}---\n`.replaceAll('\n', '\r') + BODY.slice(1),
    SAID,
    BODY.slice(1),
  ],
  'a code block all round': [`\`\`\`\`md\n---\n${KEYS}---\n${BODY}\`\`\`\`\n`, SAID, `${BODY}\`\`\`\`\n`],
};

describe.each(Object.entries(BROKEN))('%s', (_, [text, description, body = BODY]) => {
  test('is read as meant, and mended for a strict reader', () => {
    expect(read(text)).toMatchObject({ frontmatter: { name: 'kiln', description }, body });
    expect(read(text).faults).not.toEqual([]);
    const after = mended(Buffer.from(text)).toString();
    expect(read(after)).toMatchObject({ faults: [], body });
    expect(load(/^---\n(.*?\n)---\n/s.exec(after)[1])).toMatchObject({ name: 'kiln', description });
  });
});

test.each([
  ['two different descriptions', `${KEYS}description: Glazes pots.`],
  ['an unfinished merge', 'name: kiln\ndescription: Fires.\n<<<<<<< ours\n=======\n>>>>>>> theirs'],
  ['a stray line after the name', 'name: kiln\nremember the gloves\ndescription: Fires pots.'],
])('%s is reported and not guessed at', (_, yaml) => {
  expect(read(withYaml(yaml)).faults).not.toEqual([]);
  expect(mended(Buffer.from(withYaml(yaml))).toString()).toBe(withYaml(yaml));
});

test('an alias inside its own anchor is a fault of that key alone', () => {
  const { frontmatter, faults } = read(withYaml(`${KEYS}tags: &all [*all]`));
  expect(JSON.parse(JSON.stringify(frontmatter))).toMatchObject({ name: 'kiln' });
  expect(faults).toMatchObject([{ kind: 'yaml-invalid', key: 'tags' }]);
});

const joined = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((some) => some.join(''));
const SIGNS = [
  ...'"\':#[]{},|>&*!%@`\\-?. \t',
  ': ',
  ' #',
  '\n',
  '\n  ',
  '\n\n',
  '\r\n',
  'pot',
  '陶',
  '😀',
  '1',
  'true',
];

test('whatever is typed, mending keeps the body and the description, and mending twice changes nothing more', () => {
  const typed = joined([...SIGNS, '\nlicense: ', '\ndescription: ', '\n---\n', 'Fires'], 10);
  const property = fc.property(typed, fc.constantFrom('', '\n', '\ufeff', '<!-- x -->\n'), (value, lead) => {
    const bytes = Buffer.from(lead + withValue(value));
    const [before, once] = [parseDocument(bytes), mended(bytes)];
    expect(parseDocument(once).body).toBe(before.body);
    if (before.frontmatter.description)
      expect(parseDocument(once).frontmatter.description).toEqual(before.frontmatter.description);
    expect(mended(once).toString()).toBe(once.toString());
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) });
});

test('the quick reader agrees with the YAML parser wherever it answers', () => {
  const words = [
    'pot',
    'a b',
    '1.2.3',
    '2024-01-02',
    '1e3',
    '1-e',
    '3d',
    '0x1',
    '0o7',
    'null',
    'True',
    '~',
    '"a"',
    "'b'",
    '[a, b]',
  ];
  const value = fc.oneof(fc.constantFrom(...words, '', '>', '|-'), joined([...SIGNS, ...words], 3));
  const head = fc.constantFrom('a: ', 'b: ', 'c:', '  d: ', '  e:', '  ', '  - ', '- ', '    f: ', '    ');
  const lines = fc.array(fc.tuple(head, value), { minLength: 1, maxLength: 3 });
  let answered = 0;
  const property = fc.property(
    fc.constantFrom('k: ', 'k: >', 'k: |', 'k:', 'k: pot', 'k: "a'),
    lines,
    (first, rest) => {
      const yaml = `${first}\n${rest.map((line) => `${line.join('')}\n`).join('')}`;
      const quick = readEverydayYaml(yaml);
      if (quick === undefined) return;
      answered++;
      expect(quick).toEqual(parseYaml(yaml));
    },
  );
  fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 8000) });
  expect(answered).toBeGreaterThan(200);
});

test.each([
  ['policy:\n\tallow_implicit_invocation: false', false],
  ['```yaml\npolicy:\n  allow_implicit_invocation:\u00a0"no"\n```', false],
  ['policy:\n\t# allow_implicit_invocation: false', undefined],
])('the policy of the broken openai.yaml %j is %s', (text, allowed) => {
  const user = newUser();
  user.write('agents/openai.yaml', text);
  expect(asFlag(salvageOpenAiFile(user.project).policy.allow_implicit_invocation)).toBe(allowed);
});
