import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStrictJson } from '../../src/files/strict.ts';
import { readCases } from '../../src/skill/cases/read.ts';
import { newUser } from '../support/user.js';

function casesOf(files) {
  const user = newUser();
  for (const [file, content] of Object.entries(files)) user.write(file, content);
  return readCases(user.project, 'notes');
}
const inMain = (content) => casesOf({ 'evals/evals.json': content });
const textsOf = ({ checks }) => checks.map(({ text }) => text);

test.each([
  ['assertions', { evals: [{ id: 1, prompt: 'Ask', expected_output: 'Good', assertions: ['Is kind'] }] }],
  ['expectations', { evals: [{ id: 1, prompt: 'Ask', expected_output: 'Good', expectations: ['Is kind'] }] }],
  [
    'a bare list and checks with ids',
    [
      {
        id: '1',
        prompt: 'Ask',
        expected_output: 'Good',
        trap: true,
        requires: [],
        _type: 'x',
        assertions: [{ id: 'a', text: 'Is kind' }],
      },
    ],
  ],
  ['questions', [{ id: '1', question: 'Ask', ground_truth: 'Good', expected_behavior: ['Is kind'] }]],
  [
    'UTF-16 and CRLF',
    Buffer.from('\ufeff[{"prompt": "Ask",\r\n"expected": "Good", "assertions": ["Is kind"]}]', 'utf16le'),
  ],
])('evals.json with %s', (_, content) => {
  const { behaviour } = inMain(content);
  expect(behaviour).toMatchObject([
    { id: '1', prompt: 'Ask', expectedOutput: 'Good', checks: [{ text: 'Is kind', grader: { type: 'llm' } }] },
  ]);
});

test('trigger cases come from trigger sets under any name, routing labels and test-prompts.json', () => {
  const { triggers, behaviour } = casesOf({
    'evals/mine.json': [{ query: 'a', should_trigger: true }],
    'evals/input.json': '{"broken on purpose": ',
    'evals/evals.json': [{ id: 'x', question: 'b', expected_skill: 'other' }],
    'test-prompts.json': {
      test_cases: [
        { id: 1, type: 'should_not_trigger', prompt: 'c', expected_behavior: 'Stays out' },
        { id: 2, prompt: 'd', expected: 'Fine' },
      ],
    },
  });
  expect(triggers.map(({ id, shouldTrigger }) => [id, shouldTrigger])).toEqual([
    ['x', false],
    ['mine:1', true],
    ['test-prompts:1', false],
  ]);
  expect(behaviour.map(textsOf)).toEqual([['Fine']]);
});

test('a case folder joins case.yaml, prompt.md and its graders', () => {
  const { behaviour } = casesOf({
    'evals/group/tidy/case.yaml':
      'schema_version: "1.1"\nname: Tidy\nexecution: {prompt: old, max_turns: 5, env: {EVAL_MODE: x}}\ngraders:\n  - {name: order, type: tool_order, before: Read, after: Write}\n',
    'evals/group/tidy/prompt.md': '---\r\nmax_turns: 7\r\ncritical: true\r\nsplit: Held Out\r\n---\r\nTidy up.\r\n',
    'evals/group/tidy/graders/a.md': '---\ntype: regex\npattern: sorry\nmatch: not_contains\nweight: 2\n---\n',
    'evals/group/tidy/graders/b.md': '---\ntype: llm\nfocus: {source: file, path: out.md}\n---\nIt is tidy.\n',
    'evals/group/tidy/graders/c.md': '---\ntype: Tool-Used\ntool: Skill\n---\n',
    'evals/results/1/prompt.md': 'Not a case.',
  });
  expect(behaviour).toMatchObject([
    {
      id: 'group/tidy',
      prompt: 'Tidy up.',
      critical: true,
      split: 'held-out',
      execution: { maxTurns: 7, env: { EVAL_MODE: 'x' } },
    },
  ]);
  expect(behaviour[0].checks).toMatchObject([
    { grader: { type: 'tool_order' } },
    { weight: 2, grader: { min: 0, max: 0, target: 'last_message' } },
    { grader: { criteria: 'It is tidy.', target: { file: 'out.md' } } },
    { withSkillOnly: true },
  ]);
});

test.each([
  [{ assertions: [{ type: 'shell', description: 'Builds', command: 'make' }] }, 'type "shell" is unknown'],
  [{ assertions: [{ type: 'regex', pattern: 'a', glob: '*.md' }] }, 'no option "glob"'],
  [{}, 'no check'],
  [{ expected: 'x', files: ['../home'] }, 'outside the skill'],
  [{ expected: 'x', files: ['evals/evals.json'] }, 'expected answers'],
])('a case that cannot be run stays, with its reason: %j', (rest, reason) => {
  expect(inMain([{ prompt: 'Ask', ...rest }]).behaviour[0].unsupported).toContain(reason);
});

test.each([
  ['evals/evals.json', '[{"prompt": "a",\n "prompt": "a"}]', 'duplicate_key', /evals\.json:2:2: the key "prompt"/],
  ['evals/evals.json', '[{"id": 1, "prompt": "a"},\n{"id": "1", "prompt": "b"}]', 'duplicate_id', /:2:8: the id "1"/],
  ['evals/evals.json', '{"evals": [\n{"prompt": "a", "critical": "yes"}]}', 'wrong_type', /:2:29: evals\.0\.critical/],
  [
    'evals/evals.json',
    '[{"prompt": "a", "assertions": [\n{"type": "regex", "pattern": "("}]}]',
    'wrong_type',
    /:2:30: Invalid regular/,
  ],
  ['evals/evals.json', '[{"prompt": "a"},\n]', 'unparsable_file', /:2:1: this is not valid JSON/],
  ['evals/evals.json', '['.repeat(100_000), 'unparsable_file', /nested more than/],
  ['evals/a/prompt.md', '---\nruns: 2\nruns: 3\n---\nAsk', 'duplicate_key', /prompt\.md:3:1:/],
  ['evals/a/prompt.md', '---\nname: a\nenv: {PATH: x}\n---\nAsk', 'wrong_type', /prompt\.md:3:\d+: env/],
])('a wrong file is an error with its position: %#', (file, content, code, message) => {
  expect(() => casesOf({ [file]: content })).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test('strict JSON reads whatever JSON.stringify writes', () => {
  fc.assert(
    fc.property(fc.json(), (text) => void expect(parseStrictJson(text, 'file').data).toEqual(JSON.parse(text))),
  );
});

test.each(['forbiden', 'critcal', 'Critical', 'assertion'])(
  'the slip %s is an error, never a check that is lost',
  (key) => {
    expect(() => inMain([{ prompt: 'Ask', assertions: ['Is kind'], [key]: ['Lies'] }])).toThrow(`"${key}" is unknown`);
  },
);

test('a case file that is not UTF-8 is an error, and one that seeks the replacement character is none', () => {
  const text = (pattern) => `[{"prompt": "Ask",\n"forbidden": [{"type": "regex", "pattern": "${pattern}"}]}]`;
  expect(() => inMain(Buffer.from(text('\xce\xa3\xcf\xd5'), 'latin1'))).toThrow('is not UTF-8, at line 2');
  expect(inMain(text('\ufffd')).behaviour).toHaveLength(1);
});

test.each([
  [{ 'b.txt': 'Is brief' }, 'b.txt'],
  [{ 'more/b.md': 'Is brief' }, 'more'],
  [{ 'check.py': '' }, 'check.py'],
  [{ 'a.md': '---\ntype: script\ncommand: ./check.py\n---\n', 'b.yaml': 'type: regex' }, 'b.yaml'],
  [{ 'a.md': '---\ntype: script\ncommand: ./check.py\n---\n', 'check.py': '', 'lib/help.py': '' }, undefined],
  [{ 'a.md': '---\ntype: baseline\nbaseline_file: graders/good.txt\n---\n', 'good.txt': 'Hello' }, undefined],
  [{ 'a.md.bak': '', '.keep': '' }, undefined],
])('among the graders %j, what would be passed over is named: %s', (files, stray) => {
  const graders = Object.entries({ 'a.md': 'Is kind', ...files }).map(([name, text]) => [
    `evals/one/graders/${name}`,
    text,
  ]);
  const [{ unsupported }] = casesOf({ 'evals/one/prompt.md': 'Ask', ...Object.fromEntries(graders) }).behaviour;
  expect(unsupported).toEqual(stray && expect.stringContaining(`graders/${stray} `));
});

test('a folder whose prompt is misnamed is a case that cannot be run, and shared graders are none', () => {
  const { behaviour } = casesOf({
    'evals/a/Prompt.md': 'Ask',
    'evals/b/graders/c.md': 'Is kind',
    'evals/scripts/graders/d.py': '',
    'evals/PROMPT.md': 'Notes',
  });
  expect(behaviour).toMatchObject(['a', 'b'].map((id) => ({ id, unsupported: expect.stringContaining('prompt.md') })));
});
