import fs from 'node:fs';
import { expect, test } from 'vitest';
import { connectClient } from '../support/mcp.js';
import { CHORDS, chat, TIDES, userWithSkills } from './kit.js';

const DECLINE = ['mcp__skillwright__decline_skill', { reason: 'It is for a piano.' }];
const SHEET = 'Build an Excel spreadsheet (.xlsx) with formulas and formatting';
const FOUND = 'Skillwright found a skill that is not installed';

test('a pass lasts for a task, its follow-ups and its subagents, and for no other task or conversation', () => {
  const user = userWithSkills();
  const [one, other] = [chat(user), chat(user)];
  one.say(CHORDS);
  other.say(CHORDS);
  expect(one.call('Bash', { command: 'echo ~/.claude/skills/chord-transposer/SKILL.md' })).toBe('');
  one.call('Skill', { skill: 'tide-tables' });
  expect(one.write()).toMatch(/chord-transposer\. Load: Skill tool.*\n.*mcp__skillwright__decline_skill/);
  one.call(...DECLINE);
  one.say('<task-notification>Done.</task-notification>');
  one.say('What is a capo?');
  one.say('ok, now transpose the chords in it once more');
  expect(one.write('a', { agent_id: 'helper', cwd: user.home })).toBe('');
  expect(other.write('a', { agent_id: 'helper' })).not.toBe('');

  one.say(CHORDS);
  expect(one.write()).not.toBe('');
  one.call('Bash', { command: 'cat ~/.claude/skills/chord-transposer/SKILL.md' });
  expect([one.write(), one.say(CHORDS), one.write()]).toEqual(['', '', '']);
  expect(one.send('SessionStart', { source: 'compact' }).additionalContext).toContain('tide-tables, chord-transposer');
  expect(one.say(CHORDS)).toContain('chord-transposer');
});

test('it lets go after two denials, still guards our home, and follows a change of mode at once', async () => {
  const user = userWithSkills('gate: {mode: enforce, allowDecline: false}');
  const agent = chat(user);
  agent.say(TIDES);
  agent.call(...DECLINE);
  expect(agent.write()).toContain('does not allow declining');
  agent.call('Skill', { skill: 'tide-tables' });
  agent.send('PostToolUseFailure', { tool_name: 'Skill', tool_input: { skill: 'tide-tables' } });
  expect([agent.write() !== '', agent.write(), agent.write()]).toEqual([true, '', '']);
  expect(agent.write(user.path('~/.skillwright/config.yaml'))).toContain('own settings');
  expect(user.json('compliance').gate).toEqual({ denied: 2, declined: 0, letGo: 1, corrected: 0 });
  expect(await (await connectClient(user)).call('decline_skill', DECLINE[1])).toMatchObject({ isError: true });

  agent.say(CHORDS);
  user.write('~/.skillwright/config.yaml', 'gate: {mode: advise}');
  expect([agent.write(), agent.write(user.path('~/.skillwright/config.yaml'))]).toEqual(['', '']);
});

test('the calls of one reply share a denial, and a transcript that stands still traps nobody', () => {
  const user = userWithSkills();
  const record = (id, call) => JSON.stringify({ message: { id, content: [{ type: 'tool_use', id: call }] } });
  const transcript_path = user.write(
    'chat.jsonl',
    ['a1', 'a2', 'b1', 'b2', 'c1'].map((id) => record(id[0], id)).join('\n'),
  );
  const agent = chat(user);
  const isDenied = (tool_use_id) => agent.write('a', { transcript_path, tool_use_id }) !== '';
  agent.say(TIDES);
  expect(['a1', 'a2', 'b1', 'b2', 'c1'].map(isDenied)).toEqual([true, true, true, true, false]);
  agent.say(CHORDS);
  expect(Array(13).fill('a1').map(isDenied).indexOf(false)).toBe(12);
});

test('a transcript that is written late still shows that calls are of one reply', () => {
  const user = userWithSkills();
  const agent = chat(user);
  const isDenied = (tool_use_id) => agent.write('a', { transcript_path: user.path('chat.jsonl'), tool_use_id }) !== '';
  agent.say(TIDES);
  expect(['a1', 'a2'].map(isDenied)).toEqual([true, true]);
  user.write('chat.jsonl', JSON.stringify({ message: { id: 'a', content: ['a1', 'a2', 'a3'].map((id) => ({ id })) } }));
  expect(['a3', 'never-written', 'nor-this'].map(isDenied)).toEqual([true, true, false]);
});

test("simple prompts, typed skills, deleted skills and an untrusted project's skills hold nothing up", () => {
  const user = userWithSkills();
  user.skill('.claude/skills/sourdough-schedule', 'Plans a sourdough baking schedule.');
  const agent = chat(user);
  const BREAD = 'Plan my sourdough baking schedule';
  for (const prompt of ['Explain how to transpose guitar chords to another key', BREAD])
    expect([agent.say(prompt) !== '', agent.write()]).toEqual([true, '']);
  agent.say(CHORDS);
  user.remove('~/.claude/skills/chord-transposer');
  expect(agent.write()).toBe('');
  user.write('~/.skillwright/config.yaml', `gate: {mode: enforce, trustedProjects: ${user.project}}`);
  agent.say(BREAD);
  expect(agent.write()).toContain('sourdough-schedule');
  expect([agent.say('/tide-tables Dover'), agent.write(), agent.say(TIDES)]).toEqual(['', '', '']);
});

test("a plugin's skill binds, and passes by its id", () => {
  const user = userWithSkills();
  const installPath = user.path('~/.claude/plugins/cache/shop/kit/1');
  user.skill(`${installPath}/skills/knots`, 'Ties sailing knots for mooring lines.');
  user.write('~/.claude/plugins/installed_plugins.json', {
    version: 2,
    plugins: { 'kit@shop': [{ scope: 'user', installPath }] },
  });
  user.write('~/.claude/settings.json', { enabledPlugins: { 'kit@shop': true } });
  const agent = chat(user);
  agent.say('Tie sailing knots for the mooring lines');
  expect(agent.write()).toContain('Skill tool, skill "kit:knots"');
  agent.call('mcp__skillwright__load_skill', { skill: user.json('show', 'kit:knots').id });
  expect(agent.write()).toBe('');
});

test('the first task is pointed to the memory that its host lacks, and a setting shows one line a task', () => {
  const user = userWithSkills('gate: {summary: true}');
  const today = `.workbuddy/memory/${new Date().toLocaleDateString('sv')}.md`;
  for (const file of ['AGENTS.md', 'GEMINI.md', '.cursorrules', today, '.workbuddy/memory/2020-01-01.md', '~/key'])
    user.write(file, 'Remember.');
  for (const file of ['~/.claude/CLAUDE.md', '~/.workbuddy/MEMORY.md']) user.write(file, 'Remember.');
  user.write('CLAUDE.md', '@AGENTS.md');
  user.link('RULES.md', '~/key');
  const agent = chat(user);
  expect(agent.send('UserPromptSubmit', { prompt: 'Hello!' })).toEqual({});
  const { additionalContext, systemMessage } = agent.send('UserPromptSubmit', { prompt: TIDES });
  expect(JSON.parse(`[${additionalContext.split('loaded for you:')[1]}]`)).toEqual(
    ['GEMINI.md', '.cursorrules', today, '~/.workbuddy/MEMORY.md'].map(user.path),
  );
  expect(systemMessage).toBe('Skillwright: memory checked (4 files to read); 1 skill matched; chosen: tide-tables.');
  expect(agent.say(CHORDS)).not.toContain('memory files');
  expect(chat(user, 'codex').say(TIDES)).toMatch(/^(?!.*AGENTS).*project\/CLAUDE\.md.*\.claude\/CLAUDE\.md/s);
});

test('an offer brings its steps, and the catalogue is passed on once, when nothing fits or a skill fails', async () => {
  const user = userWithSkills();
  user.skill('~/.claude/skills/chord-transposer', 'Transposes guitar chords to another key.', {
    extra: 'metadata:\n  prerequisites: ear-training\n',
  });
  user.skill('~/.claude/skills/ear-training', 'Drills intervals.');
  // The index is current now, and the map is not.
  user.run('route', 'anything');
  const agent = chat(user);
  expect(agent.say(CHORDS)).toContain('Prerequisite of chord-transposer: ear-training. Load: Skill tool');
  expect(agent.say(SHEET)).toMatch(new RegExp(`^${FOUND}.*\nxlsx`));
  expect(agent.say(SHEET)).toBe('');
  const { call } = await connectClient(user);
  const search = async () => JSON.parse((await call('find_skills', { task: SHEET })).text).recommendation;
  expect([await search(), await search()]).toEqual([expect.stringContaining(FOUND), undefined]);

  user.skill('~/.claude/skills/sheets', 'Builds an Excel spreadsheet with formulas.');
  const failure = { tool_name: 'Bash', tool_input: { command: 'python ~/.claude/skills/sheets/scripts/make.py' } };
  for (const fail of [
    (other) => other.send('PostToolUseFailure', failure).additionalContext,
    (other) => other.say("That didn't work."),
  ]) {
    const other = chat(user);
    expect(other.say(SHEET)).not.toContain(FOUND);
    other.call('Skill', { skill: 'sheets' });
    expect(fail(other)).toContain(FOUND);
  }
});

test('an agent that gives up without having searched is sent back once', () => {
  const user = userWithSkills();
  const agent = chat(user);
  const stop = (last_assistant_message) => agent.send('Stop', { last_assistant_message }).decision;
  agent.say('Fax the contract to the notary');
  expect([stop('Done.'), stop('抱歉，我无法发送传真。'), stop("I can't.. I can't fax")]).toEqual([
    undefined,
    'block',
    undefined,
  ]);
  agent.say('Print the contract');
  agent.call('mcp__skillwright__find_skills', { task: 'print' });
  expect(stop('I am unable to print.')).toBeUndefined();
});

test('feedback changes how the next such prompt is handled, and can be listed and erased', () => {
  const user = userWithSkills();
  const agent = chat(user);
  expect(user.json('feedback', '--task').error.code).toBe('no_recent_prompt');
  agent.say('Explain the tide tables for the harbour');
  const [{ id }] = user.json('feedback', '--task').learned;
  agent.say('Explain the tide tables of Dover harbour');
  expect(agent.write()).toContain('tide-tables');

  user.run('feedback', CHORDS, '--wrong', 'chord-transposer', '--right', 'tide-tables');
  expect(agent.say('transpose my guitar chords to another key').match(/^- [\w-]+/gm)).toEqual(['- tide-tables']);
  expect(user.json('feedback', '--forget', id).erased).toHaveLength(1);
  user.run('feedback', TIDES, '--simple', '--dry-run');
  expect(user.json('feedback', '--list').learned.map(({ verdict }) => verdict)).toEqual(['right', 'wrong']);
});

test('a correction in the chat routes the task again, and is learned from', () => {
  const user = userWithSkills();
  const agent = chat(user);
  expect(agent.say('Find when we can launch the dinghy at Dover')).toBe('');
  expect(agent.say('You should have used the tide tables skill')).toContain('- tide-tables');
  expect(agent.write()).toContain('tide-tables');
  expect(chat(user).say('Find when we can launch the dinghy at Calais')).toContain('- tide-tables');

  agent.say('Explain how to transpose guitar chords to another key');
  expect(agent.say('你怎么没用技能？')).toContain('- chord-transposer');
  expect(agent.write()).toContain('chord-transposer');
  expect(user.json('compliance').gate.corrected).toBe(2);
});

test('the notes hold no secret and no whole prompt, outlive a cut line, and go after seven days', () => {
  const user = userWithSkills('gate: {mode: enforce}\ntranscripts: {exclude: "*/private"}');
  const agent = chat(user);
  user.write('private/a', '');
  agent.say('Draft the merger letter', { cwd: user.path('private') });
  const folder = user.path('~/.skillwright/conversations');
  const file = `${folder}/${fs.readdirSync(folder)[0]}`;
  fs.appendFileSync(file, '\n{"kind":"loa');
  agent.say(`${TIDES}, password=hunter2`);
  expect(user.read(file)).not.toMatch(/hunter2|tide tables|merger/);
  expect(agent.write()).toContain('tide-tables');

  fs.utimesSync(file, 1, 1);
  chat(user).send('SessionStart', { source: 'startup' });
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('forget erases the words of the verdicts on prompts, by period and project', () => {
  const user = userWithSkills();
  user.run('feedback', 'explain the zeppelin merger', '--task');
  const kept = () => user.read('~/.skillwright/prompt-kinds.json').includes('zeppelin');
  user.run('forget', '--until', '2020-01-01', '--yes');
  user.run('forget', '--all', '--dry-run');
  expect(kept()).toBe(true);
  expect(user.json('forget', '--project', user.project, '--yes').exit).toBe(0);
  expect(kept()).toBe(false);
});
