import { expect, test } from 'vitest';
import { pdfOf } from '../support/documents.js';
import { newAuthor } from './author.js';

const GUIDE = 'Intro.\n\nNever retry a “conflict”\nwithout reading again.\n';
const ANSWERS = ['--changes', 'when to retry', '--novel', 'most services allow it'];
const PARTS = ['trigger', 'action', 'output', 'validation', 'failure', 'recovery'].flatMap((part) => [
  `--${part}`,
  `its ${part}`,
]);
const cite = (user, ...options) => user.json('evidence', 'add', '--source', '~/pile/guide.md', ...options);

test('one command makes a card from a hit, and answers decide whether it is accepted', () => {
  const user = newAuthor({ 'a.pdf': pdfOf('Cover', 'Tokens last for one hour only.') });
  user.json('corpus', 'build', '~/pile');
  const [{ id, source, sha256, locator, text }] = user.json('corpus', 'query', 'hour').hits;
  expect(user.json('evidence', 'add', '--hit', id)).toMatchObject({
    id: 'E1',
    status: 'pending',
    source,
    sha256,
    locator,
    quote: text,
  });
  expect(user.json('evidence', 'judge', 'e1', ...ANSWERS).status).toBe('accepted');
  user.json('evidence', 'judge', 'E1', '--reject', 'common sense');
  expect(user.json('evidence', 'list').cards).toMatchObject([{ status: 'rejected', reason: 'common sense' }]);
  user.write('~/pile/a.pdf', pdfOf('Other'));
  expect(user.json('evidence', 'add', '--hit', id).error.code).toBe('stale_hit');
});

test('a quotation must stand where it is said to, and goes stale with its source', () => {
  const user = newAuthor({ 'guide.md': GUIDE });
  expect(cite(user, '--quote', 'a "conflict" without', ...ANSWERS)).toMatchObject({
    status: 'accepted',
    locator: { line: 3, endLine: 4 },
  });
  expect(cite(user, '--line', '1').quote).toBe('Intro.');
  for (const nothing of [[], ['--line', '99'], ['--quote', ' ']])
    expect(cite(user, ...nothing)).toMatchObject({ exit: 2, error: { code: 'empty_card' } });
  expect(cite(user, '--quote', 'Always retry', ...ANSWERS)).toMatchObject({ exit: 1, status: 'rejected' });
  expect(cite(user, '--quote', 'Never', '--line', '1').reason).toBe('The quotation is at line 3, not at line 1.');
  expect(user.json('evidence', 'judge', 'E3', ...ANSWERS).status).toBe('rejected');
  expect(user.json('evidence', 'check')).toMatchObject({ exit: 0, checked: 2 });

  user.write('~/pile/guide.md', GUIDE.replace('Intro.', 'New\nstart.'));
  const findings = [
    { id: 'E1', finding: 'moved', refreshed: true },
    { id: 'E2', finding: 'quotation-gone', refreshed: false },
  ];
  expect(user.json('evidence', 'check', '--refresh')).toMatchObject({ exit: 1, stale: findings });
  expect(user.json('evidence', 'list').cards.slice(0, 2)).toMatchObject([
    { stale: false, locator: { line: 4 } },
    { stale: true },
  ]);
});

test('a capability comes with its whole subgraph, and only while it can be carried out', () => {
  const user = newAuthor({ 'guide.md': GUIDE });
  const contract = (name, ...options) => user.json('evidence', 'contract', name, '--card', 'E1', ...PARTS, ...options);
  const names = (contracts) => contracts.map(({ name }) => name);
  cite(user, '--line', '3');
  expect(contract('install').error.code).toBe('card_not_accepted');
  user.json('evidence', 'judge', 'E1', ...ANSWERS);
  expect(user.json('evidence', 'contract', 'install', '--card', 'E1').error.code).toBe('incomplete_contract');
  contract('install');
  contract('sign-in', '--prerequisite', 'install');
  contract('cache');
  contract('call', '--prerequisite', 'sign-in', '--enhancement', 'cache');
  contract('browse', '--alternative', 'call', '--conflict', 'sign-in');
  expect(contract('install', '--prerequisite', 'call').error.code).toBe('prerequisite_cycle');

  const { steps, enhancements, alternatives, ...rest } = user.json('evidence', 'capability', 'call');
  expect([steps, enhancements, alternatives].map(names)).toEqual([
    ['install', 'sign-in', 'call'],
    ['cache'],
    ['browse'],
  ]);
  expect(rest).toMatchObject({ exit: 0, executable: true, conflicts: ['browse'], cards: [{ id: 'E1' }] });
  user.json('evidence', 'contract', 'call', '--conflict', 'install');
  user.write('~/pile/guide.md', 'Rewritten.');
  const problems = ['call conflicts with install, and both are needed.', 'The card E1 is stale.'];
  expect(user.json('evidence', 'capability', 'call')).toMatchObject({ exit: 1, problems });
});

test('the handoff names a card that has gone stale', () => {
  const user = newAuthor({ 'guide.md': GUIDE });
  cite(user, '--line', '1', ...ANSWERS);
  expect(user.run('progress', 'resume').stdout).toContain('Blockers: none');
  user.remove('~/pile/guide.md');
  expect(user.run('progress', 'resume').stdout).toContain('stale cards: E1');
});
