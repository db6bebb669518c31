// The files that an entry of the inventory names.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { digestData } from '../files/digest.js';
import { isInside, realPath } from '../files/paths.js';
import { presentHash } from '../files/present-hash.js';
import { routeFrom } from '../files/spelling.js';
import { listContents } from '../skill/contents.js';
import { isDisposable, isLeftOut } from '../skill/left-out.js';
import { attempt } from '../store/attempt.js';
import { redact } from '../text/redact.js';
import type { SkillTest } from './inventory.js';

export const MAX_FILES = 100_000;

/** How a test file is known by its name, and the command that usually runs one. */
export const TEST_FILES = [
  { name: /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/, program: 'python3', start: 'python3 -m pytest' },
  { name: /[._-](?:test|spec)\.[cm]?js$|(?:^|\/)test[_-][^/]*\.[cm]?js$/, program: 'node', start: 'node --test' },
  { name: /\.(?:test|spec)\.[cm]?ts$/, program: 'npx', start: 'npx --no-install vitest run' },
  { name: /(?:^|\/)(?:test(?:[_-][^/]*)?|[^/]*[._-]test)\.sh$/, program: 'bash', start: 'bash' },
  { name: /\.bats$/, program: 'bats', start: 'bats' },
];

export const isTestFile = (file: string): boolean => TEST_FILES.some(({ name }) => name.test(file));

export const fitting = (pattern: string) =>
  picomatch(pattern.replace(/^\.\//, '').replace(/\/$/, '/**'), { dot: true });

/** The words of a command that may be paths. */
export const pathsIn = (command: string): string[] =>
  command.split(/[\s"';&|()]+/).filter((word) => /^[\p{L}\p{N}_./*-]+$/u.test(word) && /[\p{L}\p{N}_]/u.test(word));

/** The files that a path or a pattern names, which may lead out of the folder. They are given from it, with `/`. */
export function filesAt(folder: string, pattern: string): string[] {
  const { base, glob } = fs.existsSync(path.resolve(folder, pattern))
    ? { base: pattern, glob: '' }
    : picomatch.scan(pattern);
  const start = path.resolve(folder, base);
  if (!fs.existsSync(start)) return [];
  if (!fs.statSync(start).isDirectory()) return [routeFrom(folder, start)];
  const fits = fitting(glob || '**');
  const { files = [] } = attempt([], start, () => listContents(start, MAX_FILES)) ?? {};
  return files
    .filter((file) => fits(file) && !isDisposable(file))
    .map((file) => routeFrom(folder, path.join(start, file)));
}

/** Stands for the test's files that the skill's digest does not cover, if it has any. */
export function digestOfOtherFiles({ folder, files, command }: SkillTest): string | undefined {
  // A command also names what it writes, so there only a test file counts.
  const inCommand = pathsIn(command).flatMap((word) => (path.isAbsolute(word) ? [] : filesAt(folder, word)));
  const others = [...files.flatMap((pattern) => filesAt(folder, pattern)), ...inCommand.filter(isTestFile)].filter(
    (file) => !isInside(folder, path.resolve(folder, file)) || isLeftOut(file),
  );
  const hashOf = (file: string) => presentHash(realPath(path.resolve(folder, file)) ?? path.resolve(folder, file));
  return others.length > 0 ? digestData(Object.fromEntries(others.map((file) => [file, hashOf(file)]))) : undefined;
}

/** Whether a receipt is of the command and the files that the test has now. A ledger holds the command redacted. */
export const ranAsListed = (test: SkillTest, details: Record<string, unknown>): boolean =>
  details.command === redact(test.command) && details.otherFiles === digestOfOtherFiles(test);
