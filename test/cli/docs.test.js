import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { newUser, REPOSITORY } from '../support/user.js';

const markdownIn = (folder, options) =>
  fs
    .readdirSync(path.join(REPOSITORY, folder), options)
    .flatMap((name) => (name.endsWith('.md') ? [path.join(folder, name)] : []));
const pages = [
  ...markdownIn('.'),
  ...['docs', 'skills'].flatMap((folder) => markdownIn(folder, { recursive: true })),
].map((file) => ({
  file,
  text: fs.readFileSync(path.join(REPOSITORY, file), 'utf8'),
}));

test('every link between pages leads to a file', () => {
  const dead = pages.flatMap(({ file, text }) =>
    [...text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '').matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !fs.existsSync(path.join(REPOSITORY, path.dirname(file), target)))
      .map(([, target]) => `${file}: ${target}`),
  );
  expect(dead).toEqual([]);
});

test('every command that a page shows exists, with its options', () => {
  const { outline } = newUser().json('completion', 'bash');
  const isReal = (line) => {
    const words = line
      .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
      .split(/ [#|>&]| {2}/)[0]
      .split(' ');
    const route = [outline];
    for (const word of words) route.push(...route.at(-1).commands.filter(({ name }) => name === word));
    const options = ['--help', ...route.flatMap((command) => command.options.map(({ long }) => long))];
    return route.length > 1 && words.every((word) => !/^--\w/.test(word) || options.includes(word.split('=')[0]));
  };
  const shown = pages.flatMap(({ file, text }) =>
    [...text.matchAll(/(?:^ *(?:\$ )?|`)skillwright ([a-z][^`\n]*)/gm)].map(([, line]) => ({ file, line })),
  );
  expect(shown.length).toBeGreaterThan(50);
  expect(shown.filter(({ line }) => !isReal(line))).toEqual([]);
});
