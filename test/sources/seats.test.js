import { expect, test } from 'vitest';
import { skillText } from '../support/user.js';
import { zipOf } from '../support/zip.js';
import { newAuthor } from './author.js';

/** The names that get a place, of skills given as `[name, description]`. */
function seated(described, queries, limit) {
  const skillOf = ([name, description], place) => [
    `${place}/SKILL.md`,
    `---\nname: ${name}\ndescription: ${description}\n---\n`,
  ];
  const user = newAuthor(Object.fromEntries(described.map(skillOf)));
  const { shortlist } = user.json(
    'source',
    'skills',
    '~/pile',
    `--limit=${limit}`,
    ...queries.map((text) => `--query=${text}`),
  );
  return shortlist.map(({ name }) => name).sort();
}

const BIRDS = ['auk', 'heron', 'stork', 'tern'];

test('a facet with a clear winner leaves its places to one with close rivals', () => {
  const skills = [
    ['knots', 'Splice nylon rope.'],
    ...['ladder', 'swing', 'bridge'].map((name) => [name, `A ${name} of rope.`]),
    ...BIRDS.map((name) => [name, `Glaze pottery like the ${name}.`]),
  ];
  expect(seated(skills, ['splice nylon rope', 'glaze pottery'], 5)).toEqual([...BIRDS, 'knots'].sort());
});

test("a facet's best is seated before its lesser kin, and a namesake after the others", () => {
  const kin = [
    ...BIRDS.map((bird) => [`craft-kit-${bird}`, `Glaze pottery like the ${bird}.`]),
    ['craft-kit-knots', 'Splice rope.'],
  ];
  expect(seated(kin, ['glaze pottery', 'splice rope'], 5)).toEqual(['craft-kit-auk', 'craft-kit-knots']);
  const namesakes = BIRDS.slice(0, 3).map((bird, place) => [
    place < 2 ? 'kiln' : 'oven',
    `Glaze pottery like the ${bird}.`,
  ]);
  expect(seated(namesakes, ['glaze pottery'], 2)).toEqual(['kiln', 'oven']);
});

test('a skill that has a little of every facet comes before the runners-up of one', () => {
  const skills = ['pottery', 'rope', 'timber'].flatMap((stuff) =>
    BIRDS.map((bird) => [`${bird}${stuff}`, `For ${stuff}, by the ${bird}.`]),
  );
  const all = ['workshop', 'For pottery and rope and timber, among many other things in the old shed.'];
  expect(seated([...skills, all], ['pottery', 'rope', 'timber'], 4)).toContain('workshop');
});

test('a skill saved in GBK is read as one in UTF-8 is, and one in no clear encoding is named', () => {
  const saved = (text) => Buffer.from(text, 'latin1');
  const backup = '\xb1\xb8\xb7\xdd';
  const user = newAuthor({
    'gbk/SKILL.md': saved(`---\nname: ${backup}\ndescription: ${backup}\n---\n[Steps](${backup}.md)`),
    'gbk/备份.md': 'Steps.',
    'big5/SKILL.md': saved('---\nname: commit\ndescription: \xa4\xa3\xaf\xe0\xb8\xd1\xaaR\n---\n'),
  });
  expect(user.json('source', 'skills', '~/pile', '--query=备份')).toMatchObject({
    shortlist: [{ description: '备份', references: { checked: 1, bad: [] } }],
    overflow: [{ name: 'big5', reason: 'unread' }],
    diagnostics: [{ code: 'unknown_encoding' }],
  });
  user.json('source', 'add', '~/pile/gbk');
  expect(user.json('source', 'assess').units).toMatchObject([{ identity: { name: '备份' } }]);
});

test('an archive of skills is named, with the way to search it', () => {
  const user = newAuthor({ 'skills.zip': zipOf({ 'rope/SKILL.md': skillText('rope', 'Splice rope.') }) });
  const { stdout } = user.run('source', 'skills', '~/pile/skills.zip', '--query=rope');
  expect(stdout).toContain('skills.zip is an archive, and is not searched. Unpack it, and name the folder.');
});
