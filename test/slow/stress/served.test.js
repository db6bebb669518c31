// The writers that talk to a server, or are one, meet a kill and a full disk at each kind of write, and a read-only home.
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { groupBy } from '../../../src/text/tally.ts';
import { openDashboard } from '../../support/dashboard.js';
import { connectClient } from '../../support/mcp.js';
import { tinyModel } from '../../support/model.js';
import { newUser, skillText } from '../../support/user.js';
import { startServer } from '../../support/web.js';
import { checkpoint, differences, kindOf, PRELOAD, picture, whileClosed } from './disk.js';

const NOTES = 'Writes release notes from a git log. Use when asked for a changelog or release notes.';
const IN = ['--workspace', 'notes-workspace'];

/** Runs the command while this process stays free to answer it. */
async function command(user, ...args) {
  const child = user.start(...args, '--json');
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  return output;
}

async function throughDashboard(user, work) {
  // The thread that acts is the one that records a change, or replaces a file at the top of our home.
  const inWorker = { env: { FAULT_IN_WORKER: '/changes/|skillwright/.skillwright-' } };
  const { call, stop } = await openDashboard(user, inWorker);
  return JSON.stringify(await work(call).finally(stop));
}

async function throughServer(user, tool, input) {
  const { client, call } = await connectClient(user);
  return (await call(tool, input).finally(() => client.close())).text;
}

/** Each prepares a user, and gives the way to write. Its answer matches `done` when the job is, and `only` picks the writes to spoil. */
const WRITERS = [
  {
    name: 'a snapshot of a URL',
    done: /"kind":"snapshot"/,
    async prepare(user) {
      const site = await startServer((_, response) => response.end('Read the state again before a retry.'));
      site.trust(user);
      return () => command(user, 'source', 'add', `${site.url}/retry.txt`, '--allow', 'network', ...IN);
    },
  },
  {
    name: "a model's download",
    done: /"ranker":"words\+model"/,
    only: /models\/maker/,
    // Routing goes on by words, and says why.
    whenFull: /"name":"notes".*"code":"file_error"/s,
    async prepare(user) {
      const files = tinyModel([['changelog']]);
      const hub = await startServer(({ url }, response) => {
        const file = files[url.replace('/maker/tiny/resolve/main/', '')];
        response.writeHead(file ? 200 : 404).end(file);
      });
      Object.assign(user.env, { HF_ENDPOINT: hub.url, SKILLWRIGHT_EMBEDDING_MODEL: 'maker/tiny' });
      return () => command(user, 'route', 'write a changelog', '--allow', 'network');
    },
  },
  {
    name: 'a fix through the dashboard',
    done: /"http":200/,
    prepare(user) {
      user.write('~/.claude/skills/notes/SKILL.md', `\uFEFF${skillText('notes', NOTES)}`);
      const wish = { action: 'fix', id: 'notes' };
      return () =>
        throughDashboard(user, async (call) => {
          const plan = await call('plan', wish);
          return plan.error ? plan : call('apply', { wish, seen: plan.seen });
        });
    },
  },
  {
    name: 'a tag through the dashboard',
    done: /"http":200/,
    prepare: (user) => () =>
      throughDashboard(user, async (call) => {
        const skill = await call('skill?id=notes');
        return skill.error ? skill : call('mark', { id: 'notes', seen: skill.seen, marks: { addTags: ['docs'] } });
      }),
  },
  {
    name: 'feedback through the dashboard',
    done: /"http":200/,
    prepare: (user) => () =>
      throughDashboard(user, (call) => call('feedback', { prompt: 'sum up the commits', right: ['notes'] })),
  },
  {
    name: 'the index, through serve',
    done: /"name":"notes"/,
    prepare: (user) => () => throughServer(user, 'find_skills', { task: 'write release notes' }),
  },
];

/** The fault reaches every process that the work starts, and no later one. */
async function under(user, fault, write) {
  const { env } = user;
  user.env = { ...env, NODE_OPTIONS: PRELOAD, ...fault };
  return write().finally(() => Object.assign(user, { env }));
}

describe.skipIf(process.platform === 'win32')(
  'after any fault a second try finishes the job',
  { timeout: 900_000 },
  () => {
    test.each(WRITERS)(
      '$name',
      async ({ prepare, done, only = /./, whenFull = new RegExp(`full disk|${done.source}`) }) => {
        const [user, scratch] = [newUser(), newUser().base];
        user.skill('~/.claude/skills/notes', NOTES);
        const write = await prepare(user);
        const goBack = checkpoint(user, `${scratch}/before`);
        goBack();
        const FAULT_LOG = `${scratch}/writes.json`;
        expect(await under(user, { FAULT: 'count', FAULT_LOG }, write)).toMatch(done);
        const wanted = picture(user);
        const writes = JSON.parse(fs.readFileSync(FAULT_LOG));
        const chosen = [...writes.keys()].filter((point) => only.test(writes[point]));
        const points = Array.from(groupBy(chosen, (point) => kindOf(writes[point])).values(), (same) => same.at(-1));
        expect(points).not.toEqual([]);
        for (const FAULT of ['kill', 'full']) {
          for (const point of points) {
            const trial = `${FAULT} at ${writes[point]}`;
            goBack();
            const spoilt = under(user, { FAULT, FAULT_AT: String(point + 1) }, write);
            if (FAULT === 'kill') await spoilt.catch(() => 'The connection ends with the process.');
            else expect.soft(await spoilt.catch(String), trial).toMatch(whenFull);
            expect.soft(await write(), trial).toMatch(done);
            expect.soft(differences(picture(user), wanted), trial).toEqual([]);
          }
        }
        goBack();
        expect.soft(await whileClosed(user, '~', write)).toMatch(new RegExp(`closed to you|${done.source}`));
        expect.soft(await write(), 'read-only').toMatch(done);
        expect.soft(differences(picture(user), wanted), 'read-only').toEqual([]);
      },
    );
  },
);
