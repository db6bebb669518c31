import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TRANSCRIPT_FORMATS } from '../../src/hosts/transcripts.ts';
import { createContext } from '../../src/store/context.ts';
import { commandsIn } from '../../src/text/shell.ts';
import { Assembler, newAssembly } from '../../src/transcripts/assemble.ts';
import { readHistory } from '../../src/transcripts/history.ts';
import { skillsLoadedBy } from '../../src/transcripts/loads.ts';
import { findSources } from '../../src/transcripts/sources.ts';
import { tallySource } from '../../src/upkeep/usage/tally.ts';
import {
  CHAT,
  claudeRecords,
  codexRecords,
  conversation,
  converse,
  DIALECTS,
  daysAgo,
  jsonLines,
  using,
} from '../support/transcripts.js';
import { newUser } from '../support/user.js';

const contextOf = (user) => createContext({ env: user.env, cwd: user.project });
const eventsOf = (user, options) => [...readHistory(contextOf(user), options).events];
const ofKind = (events, wanted) => events.filter(({ kind }) => kind === wanted);

describe.each(DIALECTS)('%s', (dialect) => {
  test('gives the prompts, the calls with their true outcomes, and the uses', () => {
    const user = newUser();
    converse(user, dialect, [
      {
        prompt: '构建项目',
        steps: [
          { shell: 'make', failed: true },
          { shell: 'make clean all', output: 'Private output.' },
        ],
      },
      {
        prompt: 'Load things.',
        steps: [{ read: 'alpha' }, { mcp: 'beta' }, { skill: 'gamma' }, { mcp: 'refused', failed: true }],
      },
    ]);
    const events = eventsOf(user);
    expect(ofKind(events, 'prompt').map(({ text }) => text)).toEqual(['构建项目', 'Load things.']);
    expect(ofKind(events, 'call').map(({ outcome }) => outcome)).toEqual(['failed', 'ok', 'ok', 'ok', 'ok', 'failed']);
    expect(ofKind(events, 'call')[1]).toMatchObject({ action: 'shell', target: 'make clean all' });
    expect(ofKind(events, 'use').map(({ skill }) => skill)).toEqual(['alpha', 'beta', 'gamma']);
    expect(events[0].conversation).toMatchObject({ host: dialect.split(' ').at(-1), project: '/work/shop' });
    expect(JSON.stringify(events)).not.toMatch(/Private|Facts|only-listed/);
  });

  test('redacts prompts and commands, and leaves out our own eval runs', () => {
    const user = newUser();
    const key = `ghp_${'a1B2'.repeat(9)}`;
    converse(user, dialect, [{ prompt: `Use ${key}`, steps: [{ shell: `TOKEN=${key} deploy`, output: key }] }]);
    converse(user, dialect, [using('evaluated')], { project: '/tmp/skillwright-eval-1/run', at: daysAgo(2) });
    const text = JSON.stringify(eventsOf(user, { texts: ['prompt', 'input', 'output'] }));
    expect(text).toContain('Use [redacted]');
    expect(text).not.toMatch(/ghp_|evaluated/);
  });
});

test('a response that is split into records counts its tokens once, and output is there on request', () => {
  const user = newUser();
  converse(user, 'claude', [{ prompt: 'List.', steps: [{ shell: 'ls', output: 'a.txt' }] }]);
  const events = eventsOf(user, { texts: ['output'] });
  expect(ofKind(events, 'tokens')).toMatchObject(Array(2).fill({ input: 15, cached: 5, output: 2 }));
  expect(ofKind(events, 'call')[0].output).toBe('a.txt');
});

describe('copied history counts once, and is linked to its original', () => {
  const summary = (user) => {
    const events = eventsOf(user);
    return {
      uses: ofKind(events, 'use')
        .map(({ skill }) => skill)
        .sort(),
      parents: [...new Set(events.flatMap((event) => event.conversation.parent ?? []))],
    };
  };

  test('a fork of Claude Code', () => {
    const user = newUser();
    const original = conversation([using('first')]);
    const records = claudeRecords(original);
    user.write('~/.claude/projects/one/a.jsonl', jsonLines(records));
    const fork = [...records, ...claudeRecords(conversation([using('second')]))].map((record) => ({
      ...record,
      sessionId: 'b',
    }));
    user.write('~/.claude/projects/one/b.jsonl', jsonLines(fork));
    expect(summary(user)).toEqual({ uses: ['first', 'second'], parents: [{ id: original.id, link: 'fork' }] });
  });

  test('a fork of OpenCode', () => {
    const user = newUser();
    const at = daysAgo(1);
    converse(user, 'opencode', [using('first')], { at, id: 'original' });
    converse(user, 'opencode', [using('first'), using('second')], { at, title: 'A title (fork #1)' });
    expect(summary(user)).toEqual({ uses: ['first', 'second'], parents: [{ id: 'original', link: 'fork' }] });
  });

  test.each([
    [
      'a subagent of Codex',
      false,
      (id, copied) => ({ parent_thread_id: id, subagent_history_start_ordinal: copied + 1 }),
      'subagent',
    ],
    ['a fork of the older Codex', true, (id) => ({ forked_from_id: id }), 'fork'],
  ])('%s', (_, isOlder, headerOf, link) => {
    const user = newUser();
    const original = conversation([{ ...using('first'), typed: 'typed' }]);
    const records = codexRecords(original, isOlder);
    const [header, ...own] = codexRecords(
      conversation([using('second')], { header: headerOf(original.id, records.length) }),
      isOlder,
    );
    const restamp = (record, ordinal) => ({
      ...record,
      timestamp: new Date().toISOString(),
      ...(!isOlder && { ordinal }),
    });
    user.write('~/.codex/sessions/a.jsonl', jsonLines(records));
    user.write('~/.codex/sessions/b.jsonl', jsonLines([header, ...records, ...own].map(restamp)));
    expect(summary(user)).toEqual({ uses: ['first', 'second', 'typed'], parents: [{ id: original.id, link }] });
  });
});

test("Claude Code's own commands and notices are neither prompts nor uses", () => {
  const user = newUser();
  const [, first, ...rest] = claudeRecords(conversation([CHAT]));
  const said = (content, more) => ({ ...first, uuid: content, message: { role: 'user', content }, ...more });
  const noise = [
    said('<command-name>/compact</command-name>'),
    said('<local-command-caveat>Ignore.</local-command-caveat>', { isMeta: true }),
    said('<bash-input>ls</bash-input>'),
    said('A summary.', { isCompactSummary: true }),
    said('A task ended.', { origin: { kind: 'task-notification' } }),
  ];
  user.write('~/.claude/projects/one/a.jsonl', jsonLines([first, ...rest, ...noise]));
  expect(eventsOf(user).map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'tokens']);
});

test.each([
  ['claude', /"tool_use"|"tool_result"/g, '"invocation"'],
  ['claude', /"tool_result"/g, '"answer"'],
  ['codex', /"CommandExecution"/g, '"Process"'],
  ['older codex', /"function_call"/g, '"shell_call"'],
  ['gemini', /"success"/g, '"finished"'],
])('%s with %s renamed has drifted, though most of it is understood', (dialect, from, to) => {
  const user = newUser();
  const file = converse(user, dialect, [CHAT, CHAT, using('notes')]);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
  const { events, diagnostics } = readHistory(contextOf(user));
  expect(ofKind([...events], 'prompt')).toHaveLength(3);
  expect(diagnostics()).toMatchObject([{ code: 'format_drift' }]);
});

test.each(['Skill', 'Renamed'])('replies that are attributed to a skill show one use, with the tool %s', (tool) => {
  const user = newUser();
  const records = claudeRecords(conversation([using('notes', { shell: 'ls' })]));
  const loaded = records.findIndex(({ isMeta }) => isMeta);
  for (const record of records.slice(loaded)) record.attributionSkill = 'notes';
  user.write('~/.claude/projects/one/a.jsonl', jsonLines(records).replaceAll('"Skill"', `"${tool}"`));
  expect(ofKind(eventsOf(user), 'use')).toMatchObject([{ skill: 'notes' }]);
});

test('a conversation of Codex that is resumed in an excluded project is left out from there, skimmed or not', () => {
  const user = newUser();
  const filler = { shell: 'ls', output: 'x'.repeat(5000) };
  const records = codexRecords(conversation([using('open'), CHAT, CHAT, using('discreet', filler)]), false);
  const lastTurn = records.findLastIndex(({ payload }) => payload.type === 'task_started');
  records.splice(lastTurn + 1, 0, { type: 'turn_context', payload: { cwd: '/work/merger' } });
  user.write('~/.codex/sessions/a.jsonl', jsonLines(records));
  const [source] = findSources(contextOf(user)).sources;
  for (const skim of [false, true]) {
    const { facts } = tallySource({ source }, { privacy: { excluded: ['/work/merger'], forgotten: [] }, skim });
    expect(facts.uses).toMatchObject([{ skill: 'open' }]);
  }
});

test('a script of many cds is followed only to a bounded depth', () => {
  const target = `${'cd a;'.repeat(5000)}cat one/SKILL.md`;
  const [{ skill, folder }] = skillsLoadedBy({ tool: 'sh', action: 'shell', target }, '/work');
  expect([skill, folder.length < 600]).toEqual(['one', true]);
});

test('a compressed transcript is read', () => {
  const user = newUser();
  const bytes = Buffer.from(jsonLines(codexRecords(conversation([using('packed')]), false)));
  // A Zstandard frame that holds one block, stored as it is.
  const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  frame.writeUIntLE(bytes.length * 8 + 1, 6, 3);
  user.write('~/.codex/archived_sessions/a.jsonl.zst', Buffer.concat([frame, bytes]));
  expect(ofKind(eventsOf(user), 'use')).toMatchObject([{ skill: 'packed' }]);
});

test.each([
  ['cat a/one/SKILL.md "b c/two/SKILL.md"', ['one', 'two']],
  ['cd ~/.codex/skills/one && sed -n 1,80p SKILL.md | head', ['one']],
  ['head -50 SKILL.md 2>/dev/null', ['here']],
  [String.raw`Get-Content -Raw 'C:\Users\me\.codex\skills\one\SKILL.md'`, ['one']],
  ['cat notes.md > one/SKILL.md', []],
  ["cat > new.md <<'END'\ncat one/SKILL.md\nEND", []],
  ['sed -i s/a/b/ one/SKILL.md; wc -l one/SKILL.md; git add one/SKILL.md', []],
  ['cat skills/*/SKILL.md one/SKILL.md.bak', []],
  ['echo "cat one/SKILL.md"', []],
])('the command %j loads %j', (target, skills) => {
  expect(skillsLoadedBy({ tool: 'sh', action: 'shell', target }, '/work/here').map(({ skill }) => skill)).toEqual(
    skills,
  );
});

test('no field of any shape makes a decoder throw', () => {
  const talk = () =>
    conversation([{ ...using('one', { shell: 'ls' }, { mcp: 'two' }), typed: 'three', offer: ['one'] }]);
  const records = [...claudeRecords(talk()), ...codexRecords(talk(), true), ...codexRecords(talk(), false)];
  const damage = fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.constantFrom(...records), damage, (record, [place, value]) => {
      let seen = 0;
      const damaged = JSON.parse(JSON.stringify(record, (key, old) => (key && seen++ === place % 20 ? value : old)));
      for (const format of TRANSCRIPT_FORMATS) {
        expect(new Assembler(format, '/a.jsonl', ['prompt', 'input'], newAssembly()).take(damaged)).toBeInstanceOf(
          Array,
        );
      }
    }),
  );
});

test('skimming a file, in two scans cut at any byte, counts what reading all of it does', () => {
  const user = newUser();
  const name = fc.constantFrom('one', 'two');
  const output = fc.constantFrom('', 'x'.repeat(5000), 'See SKILL.md and "Skill" and Skillwright suggests.');
  const kinds = fc.oneof(
    ...['skill', 'read', 'mcp', 'shell', 'shell'].map((kind) =>
      fc.record({ [kind]: name, output, failed: fc.boolean() }),
    ),
  );
  const rarely = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const turn = fc.record({
    prompt: fc.constant('Go.'),
    typed: rarely(name),
    offer: rarely(fc.tuple(name)),
    steps: fc.array(kinds, { maxLength: 3 }),
  });
  const privacy = { excluded: [], forgotten: [] };
  /** As the store merges them. */
  const merged = (...tallies) => {
    const uses = {};
    for (const { id, failures, refused, offer } of tallies.flatMap(({ facts }) => facts.uses)) {
      uses[id] = {
        offer,
        failures: Math.max(failures, uses[id]?.failures ?? 0),
        refused: refused || uses[id]?.refused || 0,
      };
    }
    return {
      uses: Object.entries(uses)
        .filter(([, { refused }]) => !refused)
        .sort(),
      offers: tallies.flatMap(({ facts }) => facts.offers),
    };
  };
  const dialects = fc.constantFrom('claude', 'codex', 'older codex', 'gemini');
  fc.assert(
    fc.property(dialects, fc.array(turn, { minLength: 1, maxLength: 6 }), fc.nat(1000), (dialect, turns, cut) => {
      const file = converse(user, dialect, turns);
      const [source] = findSources(contextOf(user)).sources;
      const [bytes, whole] = [fs.readFileSync(file), tallySource({ source }, { privacy, skim: false })];
      const size = Math.floor((bytes.length * cut) / 1000);
      fs.truncateSync(file, size);
      const first = structuredClone(tallySource({ source: { ...source, size } }, { privacy, skim: true }));
      fs.writeFileSync(file, bytes);
      const second = tallySource({ source, place: structuredClone(first.place) }, { privacy, skim: true });
      fs.rmSync(file);
      expect(merged(first, second)).toEqual(merged(whole));
    }),
  );
});

test.each(['claude', 'codex', 'older codex', 'gemini'])(
  '%s with damaged bytes is skimmed and read to its end',
  (dialect) => {
    const user = newUser();
    const file = converse(user, dialect, [using('tides'), CHAT, using('winds')]);
    const [sound, [source]] = [fs.readFileSync(file), findSources(contextOf(user)).sources];
    const changes = fc.array(
      fc.tuple(fc.nat(sound.length - 1), fc.constantFrom(...Buffer.from('\n"{}[]:,9\\\0'), 0xff)),
    );
    fc.assert(
      fc.property(changes, fc.boolean(), (some, skim) => {
        fs.writeFileSync(
          file,
          some.reduce((bytes, [place, value]) => bytes.with(place, value), sound),
        );
        const { reading, place } = tallySource({ source }, { privacy: { excluded: [], forgotten: [] }, skim });
        expect(reading.trouble).toBeUndefined();
        expect(place.bookmark.offset).toBeGreaterThanOrEqual(fs.readFileSync(file).lastIndexOf('\n') + 1);
      }),
    );
  },
);

test('the program behind a prefix and its options is the one that runs', () => {
  const script = 'sudo -u postgres psql; timeout -s KILL 5m make; sudo -k ls; env -u HOME A=1 node';
  expect(commandsIn(script).map(({ program }) => program)).toEqual(['psql', 'make', 'ls', 'node']);
});
