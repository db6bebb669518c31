import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';
import { CHORDS, chat, TIDES } from './kit.js';

const ON_CHORDS = 'Transposes guitar chords to another key.';

function userWithNamesakes() {
  const user = newUser();
  user.skill('~/.claude/skills/helper', ON_CHORDS);
  user.skill('~/.agents/skills/helper', 'Works out tide tables for a harbour.');
  user.write('~/.skillwright/config.yaml', 'gate: {mode: enforce}');
  return user;
}

test('a loaded skill neither silences another of its name nor passes the gate for it', () => {
  const user = userWithNamesakes();
  const { say, call, write } = chat(user);
  expect(say(CHORDS)).toContain('guitar');
  call('Skill', { skill: 'helper' });
  expect(write()).toBe('');
  expect(say(TIDES)).toContain('harbour');
  expect(write()).toContain('none has been loaded');
  call('Read', { file_path: user.path('~/.agents/skills/helper/SKILL.md') });
  expect([write(), say(TIDES), say(CHORDS)]).toEqual(['', '', '']);
});

test('a copy of a loaded skill is not offered', () => {
  const user = userWithNamesakes();
  const copy = user.skill('~/.gemini/skills/helper', ON_CHORDS);
  const { say, call, write } = chat(user);
  say(CHORDS);
  call('Read', { file_path: copy });
  expect([write(), say(CHORDS)]).toEqual(['', '']);
});
