// The commands that stay running, each timed through its real client. A row is `{name, ms, megabytes}`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from 'playwright-core';
import { COMMAND, isInstalled, median } from './measure.mjs';

const CHROMIUM = '/usr/bin/chromium';
const REDIS = 'redis-server';
const CALLS = 21;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Debian's Chromium, or undefined where it is not installed. */
export function launchBrowser() {
  return fs.existsSync(CHROMIUM) ? chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu'] }) : undefined;
}

/** Starts the command, lends `work` the first thing that it prints, and ends it. Gives its start and its peak memory. */
export async function whileRunning(user, line, work, stream = 'stdout') {
  const { args, megabytes, ...options } = user.watched([COMMAND, ...line]);
  const start = performance.now();
  const child = spawn(process.execPath, args, options);
  const exited = once(child, 'exit');
  let ms;
  try {
    const [said] = await Promise.race([once(child[stream], 'data'), exited]);
    ms = performance.now() - start;
    await work(String(said), ms);
  } finally {
    child.kill();
    await exited;
  }
  return { ms, megabytes: megabytes() };
}

async function serve(user, { skill, prompts, reason }) {
  const inputs = {
    find_skills: (call) => ({ task: prompts[call % prompts.length] }),
    load_skill: () => ({ skill }),
    load_explicit_skill: () => ({ skill }),
    read_skill_file: () => ({ skill, path: 'SKILL.md' }),
    decline_skill: () => ({ reason }),
    query_corpus: (call) => ({ query: prompts[call % prompts.length] }),
  };
  const session = async (name, work) => {
    const { megabytes, ...how } = user.watched([COMMAND, 'serve', '--workspace', 'notes-workspace']);
    const client = new Client({ name: 'bench', version: '1' });
    const start = await timed(() => client.connect(new StdioClientTransport({ command: process.execPath, ...how })));
    const ms = await work(client, start).finally(() => client.close());
    return { name, ms, megabytes: megabytes() };
  };
  const rows = [
    await session('serve, until it answers', async (client, start) => {
      const missing = (await client.listTools()).tools.find(({ name }) => !inputs[name]);
      if (missing) throw new Error(`The MCP tool ${missing.name} has no row.`);
      return start;
    }),
  ];
  const toolCall = (name) => async (client, number) => {
    const { isError, content } = await client.callTool({ name, arguments: inputs[name](number) });
    if (isError) throw new Error(content[0].text);
  };
  const requests = [
    ...Object.keys(inputs).map((name) => [name, toolCall(name)]),
    ['prompts/list', (client) => client.listPrompts()],
    ['prompts/get', (client, number) => client.getPrompt({ name: skill, arguments: inputs.find_skills(number) })],
  ];
  for (const [name, request] of requests) {
    const calls = async (client) => {
      const times = [];
      while (times.length < CALLS) times.push(await timed(() => request(client, times.length)));
      return median(times);
    };
    rows.push(await session(`MCP ${name}`, calls));
  }
  return rows;
}

/** Each page that the navigation links to, and a skill's, from a new server until nothing on it is loading. */
async function ui(user, { skill }) {
  const browser = await launchBrowser();
  if (!browser) return [{ name: 'ui: not run, for want of Chromium' }];
  const places = new Set(['#/overview', `#/skill?id=${skill}`]);
  const rows = [];
  try {
    for (const place of places) {
      const page = await browser.newPage();
      let ms;
      const server = await whileRunning(user, ['ui', '--json', '--no-open'], async (said) => {
        await page.goto(JSON.parse(said).url + place);
        const shownAt = () => document.querySelector('main:has(h1):not(:has([aria-busy=true]))') && performance.now();
        ms = await (await page.waitForFunction(shownAt, undefined, { timeout: 300_000 })).jsonValue();
        for (const link of await page.locator('nav a').all()) places.add(await link.getAttribute('href'));
        await page.close();
      });
      if (rows.length === 0) rows.push({ name: 'ui, until it listens', ms: server.ms });
      rows.push({ name: `page ${/\w+/.exec(place)}`, ms, megabytes: server.megabytes });
    }
  } finally {
    await browser.close();
  }
  return rows;
}

async function worker(user, { agent }) {
  if (!isInstalled(REDIS)) return [{ name: 'worker: not run, for want of Redis' }];
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const redis = spawn(REDIS, ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: user.base });
  try {
    for await (const said of redis.stdout.iterator({ destroyOnReturn: false })) if (/Ready/.test(said)) break;
    const options = ['--queue', `redis://127.0.0.1:${port}`, '--command', agent, '--allow', 'model', '--json'];
    let ms;
    const evaluate = () => {
      ({ ms } = user.run(['eval', './notes', ...options]));
    };
    const { megabytes } = await whileRunning(user, ['worker', ...options], evaluate, 'stderr');
    return [{ name: 'worker, through one eval', ms, megabytes }];
  } finally {
    redis.kill();
  }
}

export const SERVERS = { serve, ui, worker };
