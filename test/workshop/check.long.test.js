import { expect, test } from 'vitest';
import { findPairs } from '../../src/workshop/requirements/pairs.ts';
import { author } from './support.js';

test.each([
  ['The skill must overwrite existing files', 'Never overwrite existing files', 'conflict'],
  ['Upload logs to the server', "Don't upload the user's logs to any server", 'conflict'],
  ['Respond within 2 seconds', 'Respond within 5 seconds', 'conflict'],
  ['Retry at most 3 times', 'Retry no more than 5 times', 'conflict'],
  ['The output must be JSON', 'The output must be YAML', 'conflict'],
  ['Keep temporary files', 'Delete temporary files', 'conflict'],
  ['Ask before overwriting files', 'Overwrite files without asking', 'conflict'],
  ['Work offline', 'Call the API (conflicts with R1)', 'conflict'],
  ['必须覆盖已有文件', '不得覆盖已有文件', 'conflict'],
  ['响应时间不超过 2 秒', '响应时间不超过 5 秒', 'conflict'],
  ['最多处理10个文件', '最多处理20个文件', 'conflict'],
  ['The timeout is 60 seconds', 'The timeout is 1 minute', 'duplicate'],
  ['报告必须使用中文', '报告必须使用英文', 'conflict'],
  ['Merge PDF files in order', 'The skill must merge the PDF files in order.', 'duplicate'],
  ['按顺序合并文件', '必须按顺序合并文件。', 'duplicate'],
  ['Handle error 404', 'Handle error 500', undefined],
  ['Export reports as CSV', 'Export reports as JSON', undefined],
  ['Delete temporary files', "Never delete the user's photos", undefined],
  ['Merge PDF files', 'Split PDF files', undefined],
  ['Merge PDF files', 'Merge PDF files without losing bookmarks', undefined],
  ['The output must be JSON', 'The output must not be YAML', undefined],
  ['支持导出表格', '不得删除原始文件', undefined],
])('"%s" and "%s": %s', (a, b, kind) => {
  const pairs = findPairs(
    [a, b].map((text, place) => ({ id: `R${place + 1}`, text })),
    () => false,
  );
  expect(pairs.map((pair) => pair.kind)).toEqual(kind ? [kind] : []);
});

test('questions come by priority, each with its form of answer, and go as they are answered', () => {
  const user = author(
    [
      '- R1 [P3] 界面要友好. Acceptance: 用户满意',
      '- R2 [P1] Rotate pages',
      '- R3 [P0] Overwrite the target. Acceptance: it has new bytes',
      '- R4 Never overwrite the target. Acceptance: it has its old bytes',
      '- R5 Merge fast. Acceptance: 100 pages in 2 s',
    ].join('\n'),
  );
  const { questions, exit, next } = user.json('requirement', 'check');
  expect(questions.map(({ id }) => id)).toEqual(['conflict-R3-R4', 'acceptance-R2', 'vague-R1']);
  expect([exit, questions[0].answer, next.command]).toEqual([
    1,
    'R3, R4 or "both"',
    'skillwright requirement clarify conflict-R3-R4 "ANSWER"',
  ]);
  expect(user.json('requirement', 'clarify', 'conflict-R3-R4', 'maybe').exit).toBe(2);
  user.json('requirement', 'clarify', 'conflict-R3-R4', 'r3');
  user.json('requirement', 'clarify', 'R2', 'page 1 turns by 90 degrees');
  expect(user.json('requirement', 'clarify', 'vague-R1', 'keep').questions).toEqual([]);
  expect(user.json('requirement', 'clarify', 'R1', '--text', '界面要美观').questions).toMatchObject([
    { id: 'vague-R1' },
  ]);
  expect(user.json('audit')).toMatchObject({ applicable: 4, waived: ['R4'] });
});

test('each requirement is a facet of source skills', () => {
  const user = author('- R1 Rotate scanned pages\n- R2 Translate subtitles\n');
  user.skill('shelf/turner', 'Rotates scanned pages.');
  user.skill('shelf/subs', 'Translates subtitles.');
  const { shortlist } = user.json('source', 'skills', 'shelf');
  expect(Object.fromEntries(shortlist.map(({ name, reasons }) => [name, reasons[0].facet]))).toEqual({
    turner: 'R1',
    subs: 'R2',
  });
  expect(user.read('pdf-workspace/PROGRESS.md')).toMatch(/Suggested skills: .*turner/);
});
