import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createContext } from '../../src/store/context.ts';
import { readImport } from '../../src/workshop/requirements/import/read.ts';
import { readDraft } from '../../src/workshop/requirements/requirement.ts';
import { claudeRecords, conversation, jsonLines } from '../support/transcripts.js';
import { newUser } from '../support/user.js';
import { author, WORKSPACE } from './support.js';

function read(user, name, content) {
  const context = createContext({ env: user.env, cwd: user.project });
  return readImport(context, user.write(name, content)).drafts.map(readDraft);
}

const WANTED = [
  { id: 'R1', text: 'Merge files, in order', accept: ['a then b', 'no page is lost'], priority: 'P0' },
  { id: 'R2', text: '拒绝加密的 <file>', accept: ['退出码为 2'], priority: 'P2' },
];
const CSV =
  'ID,Requirement,Acceptance criteria,Priority\nR1,"Merge files, in order","a then b\nno page is lost",P0\nR2,拒绝加密的 <file>,退出码为 2,P2\n';

test.each(
  Object.entries({
    'list.md':
      '# Needs\n\n- [ ] **R1** [P0]: Merge files,\n  in order\n  - a then b\n  - no page is lost\n-\u00a0R2 (P2) 拒绝加密的 <file> 验收：退出码为 2\n\n```\n- code\n```\n\n## Out of scope\n\n- OCR\n',
    'labels.md':
      '## Must have\n1. R1: Merge files, in order\n   - Acceptance:\n     - a then b\n     - no page is lost\n## P2\n2. R2 - 拒绝加密的 <file>\n   * 验收标准：退出码为 2\n',
    'headings.md':
      '### R1: Merge files, in order\nPriority: critical\n#### Acceptance\n- a then b\n- no page is lost\n### R2: 拒绝加密的 <file>\n- Priority: P2\n- 退出码为 2\n',
    'table.md':
      'Our needs:\n| # | Description | Acceptance | Priority |\n|--|:-:|--|--|\n| 1 | Merge files, in order | a then b<br>no page is lost | p0 |\n| 2 | 拒绝加密的 <file> | 退出码为 2 | Medium |\n',
    'plain.csv': CSV,
    'excel.CSV': Buffer.from(
      '\ufeffRequirements;;;\r\n\r\n优先级;编号;需求;验收标准\r\n0;1;Merge files, in order;"a then b\r\nno page is lost"\r\n;;;\r\n中;2;拒绝加密的 <file>;退出码为 2\r\n',
      'utf16le',
    ),
    'list.json': JSON.stringify({ title: 'Needs', requirements: WANTED }),
    'ids.yaml':
      'R1:\n  text: Merge files, in order\n  acceptance: [a then b, no page is lost]\n  priority: 0\nR2: {Text: 拒绝加密的 <file>, accept: 退出码为 2, priority: P2}\n',
  }),
)('%s gives the same requirements', (name, content) => {
  expect(read(newUser(), name, content)).toEqual(WANTED);
});

test('words that only look like ids, priorities or markup stay text', () => {
  const texts = [
    'UTF-8 is the encoding',
    '.env files are never read',
    '--force replaces a file (optional)',
    'Match src/**/a/**/b',
    'S3 keys are kept',
  ];
  expect(read(newUser(), 'a.md', texts.map((text) => `- ${text}`).join('\n'))).toEqual(texts.map((text) => ({ text })));
});

test('a file that is wrong or ambiguous is refused, with the place', () => {
  const user = newUser();
  expect(() => read(user, 'a.csv', 'id,text\nR1,Merge a, b\n')).toThrow(/a.csv:2 has more cells/);
  expect(() => read(user, 'a.csv', 'id,text\nR1,"Merge\n')).toThrow(/not valid CSV/);
  expect(() => read(user, 'a.csv', 'R1,Merge\n')).toThrow(/no column of requirements/);
  expect(() => read(user, 'a.csv', 'text,priority\nMerge,P7\n')).toThrow(/a.csv:2: "P7" is no priority/);
  expect(() => read(user, 'a.json', '[{"id": "R1"}]')).toThrow(/a.json:1:2: this requirement has no "text"/);
  expect(() => read(user, 'a.md', 'Only prose.')).toThrow(/holds no requirement/);
});

test('any texts come back from CSV as they were written', () => {
  const user = newUser();
  const text = fc.stringMatching(/^[a-z需][a-z ,;"|'需求]{0,20}[a-z"]$/).filter((one) => !one.includes('  '));
  const property = fc.property(
    fc.array(text, { minLength: 1 }),
    fc.constantFrom(',', ';', '\t'),
    (texts, separator) => {
      const rows = texts.map((one, place) => `${place + 1}${separator}"${one.replaceAll('"', '""')}"`);
      expect(read(user, 'a.csv', [`id${separator}text`, ...rows].join('\n')).map((one) => one.text)).toEqual(texts);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('an exact import refuses a missing id or drifted text, and a merge appends only what is new', () => {
  const user = author('- R1 Merge files\n- R2 Split files\n');
  const drifted = user.write('b.md', '- R1 Merge some files\n- R3 Rotate pages\n- split files.\n');
  const refused = user.json('requirement', 'import', drifted, '--exact');
  expect(refused).toMatchObject({ exit: 1, error: { code: 'registry_drift' } });
  expect(refused.error.message).toMatch(/no id at b.md:3; it lacks R2; it has changed R1 \(text\)/);
  expect(user.json('requirement', 'import', drifted)).toMatchObject({
    added: ['R3'],
    known: ['R2'],
    drifted: [{ id: 'R1' }],
    exit: 1,
  });
  user.json('requirement', 'clarify', 'R2', '--text', 'Split files by page');
  const same = user.write('c.md', '- r1 Merge files\n- R2 Split files\n- R3 Rotate pages\n');
  expect(user.json('requirement', 'import', same, '--exact')).toMatchObject({ added: [], exit: 0 });
  expect(user.json('requirement', 'list').requirements.map(({ text }) => text)).toEqual([
    'Merge files',
    'Split files by page',
    'Rotate pages',
  ]);
});

test('requests come from a transcript, stay out of the ledger, and can be erased', () => {
  const user = author();
  const prompts = [
    'Merge the zebra invoices into one PDF',
    'ok',
    'For invoices:\n- number each page\n- keep the bookmarks',
    'Restart the staging web server',
  ];
  const file = user.write(
    'chat.jsonl',
    jsonLines(claudeRecords(conversation(prompts.map((prompt) => ({ prompt, steps: [] }))))),
  );
  const { requirements } = user.json('requirement', 'import', file, '--about', 'invoice');
  expect(requirements.map(({ text }) => text)).toEqual([prompts[0], 'number each page', 'keep the bookmarks']);
  const elsewhere = path.dirname(user.write('~/elsewhere/notes.md', ''));
  const erased = (...filter) => user.json('forget', ...filter).erased.requests;
  expect([erased('--project', elsewhere, '--yes'), erased('--all', '--dry-run')]).toEqual([0, 3]);
  fs.cpSync(user.path(WORKSPACE), user.path('~/copy'), { recursive: true });
  expect(erased('--all', '--yes')).toBe(3);
  expect(user.run('requirement', 'list', '--workspace', '~/copy').stdout).toContain('(an erased request)');
  expect(fs.readdirSync(user.path('~/copy/requests'))).toEqual([]);
  const left = fs.readdirSync(user.path(WORKSPACE), { recursive: true }).filter((name) => /\.\w+$/.test(name));
  expect(left.map((name) => user.read(`${WORKSPACE}/${name}`)).join()).not.toContain('zebra');
  expect(user.json('audit').applicable).toBe(3);
});

test('reads each way in which Chinese numbers a list, and names what an exclusion leaves out', () => {
  const user = newUser();
  const list = '一、导出报表\n十二、按月筛选\n\n1、合并记录\n（3）检查格式\n(4) 删除空行\n5）发送邮件\n⑥ 保存草稿\n';
  const excluded = ['Not in scope', '4. Non-goals:', '三、本期不做', '暂不支持', '不在范围内'];
  const text = list + excluded.map((title) => `\n## ${title}\n- Printing\n\n一、打印\n`).join('');
  const { drafts, skipped } = readImport(createContext({ env: user.env, cwd: user.project }), user.write('a.md', text));
  expect(drafts.map((draft) => readDraft(draft).text).join(' ')).toBe(
    '导出报表 按月筛选 合并记录 检查格式 删除空行 发送邮件 保存草稿',
  );
  expect(skipped).toHaveLength(2 * excluded.length);
});

test('the headings of a plain outline are no requirements, and an exclusion among them holds to the next', () => {
  const text =
    '一、项目背景\n\n手工汇总。\n\n二、本期不做\n（1）打印\n\n三、功能需求\n\n1、导出报表\n\nOut of scope:\n- OCR\n\nWanted:\n- Export\n';
  expect(read(newUser(), 'a.txt', text).map((draft) => draft.text)).toEqual(['导出报表', 'Export']);
});

test('a slip in a header loses no column, and an item that is struck out is none', () => {
  const user = newUser();
  expect(read(user, 'a.csv', 'requirement,acceptence,priorty\nMerge,In order,P0\n')).toMatchObject([
    { accept: ['In order'], priority: 'P0' },
  ]);
  expect(read(user, 'a.md', '- Merge\n- ~~Fax~~\n\n**Open questions**\n- Sign?\n')).toMatchObject([{ text: 'Merge' }]);
});

test.each([
  ['**Out of scope**\n\n- OCR\n\nRequirements\n\n- Export', ['Export P2']],
  ['## P3\n\nThese can wait until the P0 work is done:\n\n- Dark mode', ['Dark mode P3']],
  ['一、导出报表\n导出为 CSV。\n二、导入数据\n从 Excel 导入。\n三、打印', ['导出报表 P2', '导入数据 P2', '打印 P2']],
  ['- ~~CSV~~ XLSX, not ~~PDF~~\n\n| Requirement |\n|---|\n| ~~Fax~~ |', ['~~CSV~~ XLSX, not ~~PDF~~ P2']],
])('plain lines around a list take nothing from it: %j', (markdown, wanted) => {
  expect(read(newUser(), 'a.md', markdown).map(({ text, priority = 'P2' }) => `${text} ${priority}`)).toEqual(wanted);
});
