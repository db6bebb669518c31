import fc from 'fast-check';
import { dump } from 'js-yaml';
import { stringify as toToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { editBytes } from '../../src/changes/config.ts';
import { reverse } from '../../src/changes/edits.ts';
import { mergeBytes } from '../../src/changes/merge.ts';
import { parseData } from '../../src/files/parse.ts';
import { decode } from '../../src/files/read.ts';

const EDITS = [
  { at: ['servers', 'ours'], after: { command: 'a "b" \\c', args: ['x'], env: { HOME: '/技能' } } },
  { at: ['skills', 'config'], item: true, after: { name: 'one', enabled: false } },
  { at: ['skills', 'config'], item: true, after: { name: 'two', enabled: false } },
];

const edit = (bytes, format, edits) => editBytes(bytes, { kind: 'config', path: '/file', format, edits });

/** Applies the edits and then their reverse, without the help of a backup. */
function thereAndBack(original, format, edits = EDITS) {
  const there = edit(original === null ? null : Buffer.from(original), format, edits);
  expect(edit(there.bytes, format, edits).bytes).toEqual(there.bytes);
  const back = edit(there.bytes, format, there.done.map(reverse).reverse());
  return { there: decode(there.bytes), back: back.bytes };
}

const SAMPLES = {
  json: {
    comments: '// top\n{\n  "a": 1, // of a\n  /* of b */\n  "b": [1, 2] // of b\n}\n',
    'trailing commas': '{\n\t"servers": {\n\t\t"theirs": {},\n\t},\n}',
    'one line': '{"servers":{"theirs":{"n":1e400,"big":12345678901234567890}},"skills":{"config":[1]}}',
    'empty containers': '{\n    "servers": {},\n    "skills": { "config": [] }\n}\n',
    'only a comment inside': '{\n  // nothing yet\n}\n',
    'half a surrogate pair': '{\n  "history": "\\ud83d"\n}\n',
    'bare keys and single quotes': "{\n  servers: {\n    'it\\'s': { url: 'http://a' }, // b: c\n  },\n}\n",
    empty: '{}',
  },
  toml: {
    comments: '# top\nmodel = "m" # why\n\n[servers.theirs] # note\ncommand = "x"\n# last word\n',
    'other items': '[[skills.config]]\nname = "theirs"\nenabled = false\n\n[z]\nwhen = 2027-01-02\n',
    'no last line end': 'a = 1',
    'a parent table': '[skills]\nlimit = 9007199254740993\n',
    empty: '',
  },
  yaml: {
    comments: '# top\nservers:\n    theirs:\n        args: [a,   b] # why\n\n# about z\nz: "1"\n',
    'an unindented list': 'skills:\n  config:\n  - name: theirs\nnote: |\n  two\n  lines\n',
    'only a comment': '# nothing yet\n',
    'no last line end': 'a: 1',
  },
};

describe.each(Object.entries(SAMPLES))('%s', (format, samples) => {
  const variants = Object.entries(samples).flatMap(([name, text]) => [
    [name, text],
    [`${name}, with a byte order mark and CRLF`, `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ]);
  test.each(variants)('adding entries and removing them restores a file with %s', (_, text) => {
    const { there, back } = thereAndBack(text, format);
    const data = parseData(there, format, 'result');
    expect(data.servers.ours).toEqual(EDITS[0].after);
    expect(data.skills.config.slice(-2)).toEqual([EDITS[1].after, EDITS[2].after]);
    if (text.includes('\r\n')) expect(there).not.toMatch(/[^\r]\n/);
    expect(back.toString()).toBe(text);
  });

  test('a file that the edits made goes with them', () => {
    expect(thereAndBack(null, format).back).toBeNull();
  });

  test('any data keeps its text', () => {
    const key = fc.constantFrom('a', 'b', 'a b', '名', 'x.y');
    const leaf = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.array(fc.string(), { maxLength: 3 }));
    const mapping = (value) => fc.dictionary(key, value, { minKeys: 1, noNullPrototype: true });
    const data = fc.record({ z: leaf, servers: mapping(mapping(leaf)), y: mapping(leaf) }, { requiredKeys: ['z'] });
    const print = { json: (value) => JSON.stringify(value, null, 3), toml: toToml, yaml: dump }[format];
    fc.assert(
      fc.property(data, (value) => {
        const text = print(structuredClone(value));
        expect(thereAndBack(text, format).back.toString()).toBe(text);
      }),
      { numRuns: 60 },
    );
  });
});

test.each([
  ['toml', 'servers = { theirs = { command = "x" } } # kept\n'],
  ['yaml', 'servers: {theirs: {command: x}} # kept\n'],
  ['yaml', 'servers: # kept\n'],
])('an entry goes into a %s table that is inline or bare', (format, text) => {
  const { there } = thereAndBack(text, format, [EDITS[0]]);
  expect(parseData(there, format, 'result').servers.ours).toEqual(EDITS[0].after);
  expect(there).toContain('# kept');
});

const MARKED = '\ufeff{\n  "名": 1\n}';

test.each([
  ['UTF-8', Buffer.from(MARKED)],
  ['UTF-16LE', Buffer.from(MARKED, 'utf16le')],
  ['UTF-16BE', Buffer.from(MARKED, 'utf16le').swap16()],
])('%s keeps its encoding and its mark', (_, original) => {
  expect(thereAndBack(original, 'json').back).toEqual(original);
});

test('a file in another encoding is left alone', () => {
  expect(() => thereAndBack(Buffer.from('{"name": "\xfd"}', 'latin1'), 'json')).toThrow('is not UTF-8 text');
});

test.each(['', '# Rules', '# Rules\n', '# Rules\r\n\r\n', '# Rules\r'])(
  'a managed block comes and goes in %j',
  (text) => {
    const { there, back } = thereAndBack(text, 'text', [{ at: ['ours'], after: 'Look $& first.\nThen act.' }]);
    expect(there).toMatch(/^<!-- ours:begin -->[\r\n]+Look \$& first/m);
    expect(back.toString()).toBe(text);
  },
);

test('edits to different lines of a file both survive', () => {
  const lines = Array.from({ length: 12 }, (_, place) => `line ${place}\n`);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(11), { minLength: 2, maxLength: 2 }), ([ours, theirs]) => {
      const step = { path: '/file', before: lines.join(''), after: lines.with(ours, 'ours\n').join('') };
      const current = lines.with(theirs, 'theirs\n');
      expect(String(mergeBytes(Buffer.from(current.join('')), step))).toBe(current.with(ours, 'ours\n').join(''));
    }),
  );
});
