#!/usr/bin/env node
// `skillwright-hook HOST`. It fails open: whatever goes wrong, it records the cause, prints nothing and exits 0.
import fs from 'node:fs';
import { realPath } from '../files/paths.js';
import { contextOutput, DIALECTS, type Dialect, requestIn } from '../hosts/dialects.js';
import { prepareIndex, suggest } from '../routing/suggest.js';
import { recordFailure, recordRun } from '../store/activity.js';
import { type Context, createContext } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { readPayload } from './payload.js';

async function answer(base: Context, dialect: Dialect | undefined): Promise<void> {
  if (!dialect) {
    const hint = `Run it as \`skillwright-hook HOST\`, with one of: ${DIALECTS.map(({ host }) => host).join(', ')}.`;
    throw new SkillwrightError({ code: 'unknown_host', message: 'The hook was not told which host calls it.', hint });
  }
  const { event, cwd, prompt = '' } = readPayload();
  if (base.env.SKILLWRIGHT_PAUSED === '1') return;
  const context = { ...base, cwd: (cwd && realPath(cwd)) || base.cwd };
  recordRun(context, dialect.host);
  if (event === dialect.events.start) await prepareIndex(context, dialect);
  const request = event === dialect.events.prompt && requestIn(prompt);
  const offer = request && (await suggest(context, dialect, request));
  if (offer) fs.writeSync(1, JSON.stringify(contextOutput(event, offer)));
}

async function main(): Promise<void> {
  const dialect = DIALECTS.find(({ host }) => host === process.argv[2]);
  // The working folder may have been deleted, and the payload names the one that matters.
  const context = createContext({ cwd: realPath('.') ?? '/' });
  try {
    await answer(context, dialect);
  } catch (error) {
    recordFailure(context, dialect?.host ?? 'hook', error);
  }
}

// If even the record fails, there is nobody left to tell.
main().catch(() => undefined);
