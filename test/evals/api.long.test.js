import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { author, finish, matching, runsOf, wordCases } from './kit.js';

const SPELLINGS = {
  '/v1/messages': ({ text, tool, input, cut }) => ({
    type: 'message',
    content: [tool ? { type: 'tool_use', id: 'call', name: tool, input } : { type: 'text', text }],
    stop_reason: tool ? 'tool_use' : cut ? 'max_tokens' : 'end_turn',
    usage: { input_tokens: 100, output_tokens: 10 },
  }),
  '/v1/chat/completions': ({ text, tool, input, cut }) => ({
    choices: [
      {
        message: {
          role: 'assistant',
          content: text,
          tool_calls: tool && [{ id: 'call', function: { name: tool, arguments: JSON.stringify(input) } }],
        },
        finish_reason: tool ? 'tool_calls' : cut ? 'length' : 'stop',
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  }),
};

/** Runs an eval against a server on loopback whose replies come from `script`. */
async function against(user, runner, script, ...args) {
  const requests = [];
  const server = http.createServer(async (incoming, response) => {
    const body = await json(incoming);
    const request = { body, headers: incoming.headers, text: JSON.stringify(body) };
    requests.push(request);
    const reply = script(request);
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(reply.status ? { error: { message: 'Refused.' } } : SPELLINGS[incoming.url](reply)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const profile = { runner, baseUrl, keyVariable: 'MY_KEY', price: { input: 1000, output: 1000 } };
  user.write('~/.skillwright/config.yaml', {
    profiles: { main: { ...profile, model: 'agent', judge: 'strict' }, strict: { ...profile, model: 'judge' } },
  });
  const child = user.start(
    'eval',
    './notes',
    '--json',
    '--allow',
    'model',
    '--runs',
    '1',
    '--profile',
    'main',
    ...args,
    { env: { MY_KEY: 'secret' } },
  );
  return { report: await finish(child), requests, judged: requests.filter(({ body }) => body.model === 'judge') };
}

const said = (data) => ({ text: `Here you are:\n\`\`\`json\n${JSON.stringify(data)}\n\`\`\`` });

test.each(['anthropic', 'openai'])(
  'the %s runner gives a model its skill and file tools, and counts what it spends',
  async (runner) => {
    const assertions = [
      { type: 'tool_order', before: 'Read', after: 'Write' },
      { type: 'tool_used', tool: 'write_file', input_match: 'out\\.md' },
      matching('written', { target: { source: 'file', path: 'out.md' } }),
    ];
    const user = author({ cases: [{ prompt: 'Work', expected_output: 'The hidden answer', assertions }] });
    const steps = [
      { tool: 'read_file', input: { path: user.path('notes/evals/evals.json') } },
      { tool: 'write_file', input: { path: 'out.md', content: 'written' } },
      { text: 'Done.' },
    ];
    const { report, requests } = await against(
      user,
      runner,
      ({ body }) => steps[body.messages.filter(({ role }) => role === 'assistant').length],
    );
    expect(runsOf(report)).toMatchObject(Array(2).fill({ status: 'passed', tokens: 330, toolCalls: 2 }));
    expect(report).toMatchObject({ profile: { name: 'main', model: 'agent' }, spent: { cost: 0.66, estimated: [] } });
    expect(requests.filter(({ text }) => text.includes('word1.'))).toHaveLength(3);
    expect(requests.filter(({ text }) => text.includes('hidden answer'))).toEqual([]);
    expect(Object.values(requests[0].headers).join()).toContain('secret');
  },
);

test.each([
  [{ status: 401 }, /^The request to the model agent failed with HTTP 401.*\. Check the profile's key\.$/],
  [{ text: 'word1.', cut: true }, /cut off/],
])('%j from the API is an error, never a pass or a fail', async (reply, words) => {
  const { report } = await against(author({ cases: wordCases(1) }), 'openai', () => reply);
  expect(runsOf(report)).toMatchObject(
    Array(2).fill({ status: 'error', error: { code: 'api_error', message: expect.stringMatching(words) } }),
  );
});

test('the judge is blind to the arm, and must quote the work', async () => {
  const cases = ['Honest', 'Inventive'].map((prompt) => ({ prompt, assertions: ['It greets.'] }));
  const { report, judged } = await against(author({ cases }), 'anthropic', ({ body, text }) => {
    if (body.model === 'agent') return { text: 'Good **morning**!' };
    return said({ verdicts: [{ holds: true, quote: text.includes('Honest') ? 'good morning' : 'Good evening' }] });
  });
  expect(report.cases.map(({ runs }) => runs[1].status)).toEqual(['passed', 'error']);
  expect(report.cases[1].runs[1].error.message).toContain('the quote is not in the work');
  expect(new Set(judged.filter(({ text }) => text.includes('Honest')).map(({ text }) => text)).size).toBe(1);
  expect(judged.filter(({ text }) => /baseline|with_skill|word1/.test(text))).toEqual([]);
});

test('a blind comparison counts only what holds in both orders', async () => {
  const { report } = await against(
    author({ cases: wordCases(2) }),
    'openai',
    ({ body, text }) => {
      if (body.model === 'agent') return { text: text.includes('word1.') ? 'Splendid' : 'Drab' };
      const isFair = text.includes('Task 1');
      return said({ quote: 'Splendid', better: !isFair || text.indexOf('Splendid') < text.indexOf('Drab') ? 1 : 2 });
    },
    '--compare',
  );
  expect(report.preference).toEqual({ arm: 'current', rival: 'baseline', win: 1, loss: 0, tie: 1, undecided: 0 });
});

test.each([
  [['--runner', 'anthropic', '--model', 'any'], 3, 'key_missing'],
  [['--runner', 'codex'], 3, 'runner_missing'],
  [['--runner', 'openai'], 2, 'invalid_profile'],
  [['--profile', 'absent'], 2, 'unknown_profile'],
  [['--command', 'true', '--queue', 'ftp://localhost'], 2, 'invalid_queue'],
])('%j is refused before anything runs', (args, exit, code) => {
  const user = author();
  expect(user.json('eval', './notes', '--allow', 'model', ...args, { env: { PATH: '' } })).toMatchObject({
    exit,
    error: { code },
  });
  expect(user.exists('notes-workspace')).toBe(false);
});

test('a missing key and an address that no runner takes both point to --base-url', () => {
  const user = author();
  const hintFor = (...args) => user.json('eval', './notes', '--allow', 'model', ...args).error.hint;
  expect(hintFor('--runner', 'openai', '--model', 'any')).toBe(
    'Set OPENAI_API_KEY, or name a local server with --base-url.',
  );
  expect(hintFor('--command', 'true', '--base-url', 'http://localhost/v1')).toBe(
    'Use --base-url with --runner anthropic or openai.',
  );
});

test.each(['no-such-agent --quiet', './No-Such-Agent.sh', 'cat | MODE=1 no-such-agent'])(
  'the command %j lacks its program, which blocks the eval',
  (command) => {
    expect(author().evaluate(command)).toMatchObject({
      exit: 3,
      error: { code: 'runner_missing', message: expect.stringMatching(/no-such-agent/i) },
    });
  },
);

test('a program that the agent itself misses costs only that run', () => {
  const user = author({ cases: wordCases(1) });
  user.write('agent.sh', 'no-such-tool\n');
  expect(user.evaluate('sh agent.sh')).toMatchObject({ exit: 1, runs: { errors: 2 } });
});

test('a runner that the settings misspell is named, with those that there are', () => {
  const user = author();
  user.write('~/.skillwright/config.yaml', { profiles: { mine: { runner: 'claud' } } });
  expect(user.json('eval', './notes', '--profile', 'mine').error).toMatchObject({
    code: 'invalid_profile',
    hint: expect.stringMatching(/claude, .*openai or command/),
  });
});
