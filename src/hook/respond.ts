// The hook's work. It fails open: whatever goes wrong, it records the cause, prints nothing and exits 0.
import fs from 'node:fs';
import { realPath } from '../files/paths.js';
import { contextOutput, DIALECTS, type Dialect, requestIn } from '../hosts/dialects.js';
import { prepareIndex, suggest } from '../routing/suggest.js';
import { recordFailure, recordRun } from '../store/activity.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { readPayload } from './payload.js';

async function answer(base: Context, dialect: Dialect | undefined): Promise<boolean> {
  if (!dialect) {
    const hint = `Run it as \`skillwright-hook HOST\`, with one of: ${DIALECTS.map(({ host }) => host).join(', ')}.`;
    throw new SkillwrightError({ code: 'unknown_host', message: 'The hook was not told which host calls it.', hint });
  }
  const { event, cwd, prompt = '' } = readPayload();
  if (base.env.SKILLWRIGHT_PAUSED === '1') return false;
  const context = { ...base, cwd: (cwd && realPath(cwd)) || base.cwd };
  recordRun(context, dialect.host);
  if (event === dialect.events.start) await prepareIndex(context, dialect);
  const request = event === dialect.events.prompt && requestIn(prompt);
  const offer = request && (await suggest(context, dialect, request));
  if (offer) fs.writeSync(1, JSON.stringify(contextOutput(event, offer)));
  return Boolean(offer);
}

/** Answers the event on standard input, and says whether that took the whole way to an offer. */
export async function respond(context: Context, host: string | undefined): Promise<boolean> {
  const dialect = DIALECTS.find((candidate) => candidate.host === host);
  try {
    return await answer(context, dialect);
  } catch (error) {
    recordFailure(context, dialect?.host ?? 'hook', error);
    return false;
  }
}
