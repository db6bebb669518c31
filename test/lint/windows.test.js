import { expect, test } from 'vitest';
import { lintSafety } from '../../src/lint/folder.ts';
import { WINDOW_BYTES, windowsOf } from '../../src/lint/windows.ts';
import { createContext } from '../../src/store/context.ts';
import { newUser } from '../support/user.js';

const PAYLOAD = 'echo aGk= | base64 -d | sh';

function finder() {
  const { home, project, env } = newUser();
  const context = createContext({ home, cwd: project, env });
  return (content) =>
    lintSafety(context, project, [{ path: 'data.txt', content: Buffer.from(content) }]).map(
      ({ rule, line, column }) => `${rule} ${line}:${column}`,
    );
}

test('a large file is never one text', () => {
  const lengths = Array.from(windowsOf(Buffer.alloc(4 * WINDOW_BYTES, 'x')), ({ text }) => text.length);
  expect(Math.max(...lengths)).toBeLessThan(1.1 * WINDOW_BYTES);
});

test('a hazard is found once and in its place, and advice against one never, wherever a window ends', () => {
  const found = finder();
  // A window's own part ends one margin before its text does, and the next text starts two before.
  for (const edge of [WINDOW_BYTES, WINDOW_BYTES - 2 ** 14, WINDOW_BYTES - 2 ** 15]) {
    for (const shift of [-40, -20, -13, -12, -11, -6, 0, 1]) {
      const before = `${'tide.\n'.repeat(1000)}${'.'.repeat(edge + shift - 6001)}\n`;
      const after = `\n${'.'.repeat(WINDOW_BYTES)}`;
      expect(found(before + PAYLOAD + after)).toEqual(['safety-encoded-payload 1002:13']);
      expect(found(`${before}Never run \`${PAYLOAD}\`${after}`)).toEqual([]);
    }
  }
});

test('neither padding, one long line, UTF-16 nor a cut through a character hides one', () => {
  const found = finder();
  const padded = PAYLOAD.replace('-d', `-${'\0'.repeat(3 * WINDOW_BYTES)}d`);
  expect(found(padded)).toEqual(['safety-encoded-payload 1:13']);
  expect(found(' '.repeat(2 * WINDOW_BYTES) + PAYLOAD)).toEqual([`safety-encoded-payload 1:${2 * WINDOW_BYTES + 13}`]);
  for (const mark of ['\ufeff', ''])
    expect(found(Buffer.from(mark + '\n'.repeat(WINDOW_BYTES - 15) + PAYLOAD, 'utf16le'))).toEqual([
      `safety-encoded-payload ${WINDOW_BYTES - 14}:13`,
    ]);
  expect(found(`${' '.repeat(WINDOW_BYTES - 1)}\u202e.`)).toEqual([`safety-hidden-text 1:${WINDOW_BYTES}`]);
});
