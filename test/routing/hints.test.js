import { expect, test } from 'vitest';
import { createContext, openRouter } from '../../dist/index.mjs';
import { newUser } from '../support/user.js';

const SKILLS = {
  'kubernetes-rollout': 'Rolls out a Kubernetes deployment and watches its pods.',
  'slide-builder': 'Builds a presentation from an outline, with speaker notes for the slides.',
  'redis-tuning': 'Tunes Redis memory, eviction and timeouts.',
  'patch-review': 'Reviews a patch before it is merged.',
  'golang-testing': 'Writes unit tests with tables and mocks, in Go.',
  'python-testing': 'Writes unit tests with fixtures and mocks, in Python.',
  'postgres-indexes': 'Adds an index to a slow Postgres query, after reading its plan.',
  'book-indexes': 'Adds an index to the back of a book manuscript.',
  'invoice-check': 'Checks a supplier invoice for missing VAT numbers.',
};

async function routerFor(files = {}) {
  const user = newUser();
  for (const [name, description] of Object.entries(SKILLS)) user.skill(`~/.agents/skills/${name}`, description);
  for (const [file, content] of Object.entries(files)) user.write(file, content);
  return { user, router: await openRouter(createContext({ env: user.env, cwd: user.project })) };
}

const offered = ({ matches }) => matches.flatMap((match) => (match.offered ? [match.name] : []));

test('a slip of one letter is read as the word that was meant, but a short real word stays itself', async () => {
  const { router } = await routerFor();
  for (const slip of ['kuberentes', 'kuberntes', 'kubernettes', 'kubernetis'])
    expect(router.route(slip).matches[0]).toMatchObject({ name: 'kubernetes-rollout', why: 'name: kubernetes' });
  expect(router.route('redux').matches).toEqual([]);
  expect(router.route('pitch').matches).toEqual([]);
});

test('a file ending says what the task is about', async () => {
  const { router } = await routerFor();
  expect(router.route('tidy up Q3.PPTX').matches[0]).toMatchObject({
    name: 'slide-builder',
    why: expect.stringContaining('.pptx'),
  });
});

test('the request outweighs a pasted log, and the log decides where the request says nothing', async () => {
  const { router } = await routerFor();
  const log = ['memory is high', 'eviction started', 'timeouts rising']
    .map((event, second) => `2026-03-01 10:00:0${second} WARN redis ${event}\r\n`)
    .join('');
  expect(offered(router.route(`${log}Anyway, check the supplier invoice for its VAT`))[0]).toBe('invoice-check');
  expect(offered(router.route(`${log}what now?`))).toEqual(['redis-tuning']);
});

test.each([
  [{ 'go.mod': 'module shop' }, 'golang-testing', 'python-testing', 'Python'],
  [{ 'pyproject.toml': '[project]' }, 'python-testing', 'golang-testing', 'golang'],
])('%j breaks a tie, for the command and the hook, and yields to the prompt', async (files, own, other, language) => {
  const { user, router } = await routerFor(files);
  const prompt = 'write unit tests with mocks';
  expect(router.route(prompt).matches[0]).toMatchObject({ name: own, why: expect.stringContaining('project: ') });
  expect(user.hook('claude', { hook_event_name: 'UserPromptSubmit', prompt }).stdout).toMatch(
    new RegExp(`${own}.*${other}`),
  );
  expect(router.route(`${prompt} in ${language}`).matches[0].name).toBe(other);
  expect(router.route('thanks').fire).toBe(false);
});

test('the last task gives context to a follow-up, and to nothing else', async () => {
  const { router } = await routerFor();
  const database = { lastTask: ['postgres', 'query', 'slow'] };
  expect(offered(router.route('now add an index', database))[0]).toBe('postgres-indexes');
  expect(offered(router.route('now add an index', { lastTask: ['book', 'manuscript'] }))[0]).toBe('book-indexes');
  expect(offered(router.route('check this supplier invoice', database))).toEqual(['invoice-check']);
  for (const prompt of ['thanks, that looks right', 'what is the capital of Peru?'])
    expect(offered(router.route(prompt, database))).toEqual([]);
});
