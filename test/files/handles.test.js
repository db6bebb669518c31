import { expect, test } from 'vitest';
import { explain } from '../../src/store/errors.ts';
import { runProcess } from '../../src/store/process.ts';
import { openDatabase } from '../../src/store/sqlite.ts';
import { newUser } from '../support/user.js';

test('a database that is closed in the middle of a write is free at once, and keeps none of it', () => {
  const file = newUser().path('a.db');
  const first = openDatabase(file);
  first.exec('CREATE TABLE words (word TEXT); BEGIN');
  const insert = first.prepare("INSERT INTO words VALUES ('otter')");
  insert.run();
  first.close();
  const second = openDatabase(file);
  second.exec("INSERT INTO words VALUES ('heron')");
  expect(second.prepare('SELECT word FROM words').all()).toEqual([{ word: 'heron' }]);
  second.close();
});

test.each(['run', 'get', 'all'])("the disk's refusal of a statement's %s is explained", (method) => {
  const database = openDatabase(newUser().path('a.db'));
  database.exec('CREATE TABLE words (word BLOB); PRAGMA max_page_count = 2');
  const insert = database.prepare('INSERT INTO words VALUES (zeroblob(100000)) RETURNING 1');
  expect(() => insert[method]()).toThrow(expect.toSatisfy((error) => /full disk/.test(explain(error).message)));
  database.close();
});

test('of a program that prints too much, only whole lines at the start are kept', async () => {
  const { project: cwd, env } = newUser();
  const script = "process.stdout.write('otter\\n'.repeat(2 ** 20))";
  const limits = { timeoutMs: 50_000, maxBytes: 2 ** 22 };
  const { ending, stdout } = await runProcess(process.execPath, ['-e', script], { cwd, env, ...limits });
  expect([ending, stdout.length, stdout.slice(-6)]).toEqual([
    'too-much-output',
    6 * Math.floor(2 ** 20 / 6),
    'otter\n',
  ]);
});
