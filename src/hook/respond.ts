// The hook's work. It fails open: whatever goes wrong, it records the cause, prints nothing and exits 0.
import fs from 'node:fs';
import { recordFiring } from '../connect/firings.js';
import { realPath } from '../files/paths.js';
import { Conversation, type Occasion } from '../gate/conversation.js';
import { onPrompt } from '../gate/on-prompt.js';
import { onStart } from '../gate/on-start.js';
import { onStop } from '../gate/on-stop.js';
import { afterFailure, afterTool, beforeTool } from '../gate/on-tool.js';
import { type Answer, DIALECTS, type Dialect, dialectOf, type Moment, momentOf, outputOf } from '../hosts/dialects.js';
import { hookCall, showsFailure } from '../hosts/hook-tools.js';
import { mayBeDamage } from '../routing/ranker/segment.js';
import { awaitRefresh } from '../routing/suggest.js';
import { recordFailure } from '../store/activity.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { type Payload, readPayload } from './payload.js';

// For the starter, which is compiled on every event and so holds as little as it can.
export { writeQuickCache } from '../store/quick-cache.js';

async function answerTo(occasion: Occasion, moment: Moment, payload: Payload): Promise<Answer | undefined> {
  if (moment === 'start') return onStart(occasion, payload.source);
  if (moment === 'prompt') return onPrompt(occasion, payload.prompt ?? '');
  if (moment === 'stop') return payload.isSentBack ? undefined : onStop(occasion, payload.reply ?? '');
  const call = hookCall(occasion.dialect.host, payload.tool ?? '', payload.input);
  if (moment === 'beforeTool') return beforeTool(occasion, call);
  const hasFailed = moment === 'toolFailure' || showsFailure(payload.response);
  return hasFailed ? afterFailure(occasion, call) : afterTool(occasion, call, payload.response);
}

/** Whether the notes were stored. */
function save({ context, dialect, conversation }: Occasion): boolean {
  try {
    conversation.save();
    return true;
  } catch (error) {
    recordFailure(context, dialect.host, error);
    return false;
  }
}

/** Notes and prints nothing until it has the whole answer, so it may be tried again. */
async function speak(context: Context, dialect: Dialect, moment: Moment, payload: Payload): Promise<boolean> {
  const conversation = Conversation.of(context, dialect, payload.conversation);
  const occasion = { context, dialect, conversation, bySubagent: payload.bySubagent, sent: payload.sent };
  const said = await answerTo(occasion, moment, payload);
  // A denial that is not counted could be repeated for ever.
  if (!save(occasion) && said?.refusal) return false;
  if (said?.context || said?.refusal || said?.notice) fs.writeSync(1, JSON.stringify(outputOf(dialect, moment, said)));
  return moment === 'prompt' && Boolean(said?.context);
}

async function answer(base: Context, dialect: Dialect | undefined): Promise<boolean> {
  if (!dialect) {
    const hint = `Run it as \`skillwright-hook HOST\`, with one of: ${DIALECTS.map(({ host }) => host).join(', ')}.`;
    throw new SkillwrightError({ code: 'unknown_host', message: 'The hook was not told which host calls it.', hint });
  }
  const payload = readPayload(dialect);
  if (base.env.SKILLWRIGHT_PAUSED === '1' || dialect.isBorrowed?.(payload.sent)) return false;
  const context = { ...base, cwd: (payload.cwd && realPath(payload.cwd)) || base.cwd };
  recordFiring(context, dialect.host);
  const moment = momentOf(dialect, payload.event);
  if (!moment) return false;
  try {
    return await speak(context, dialect, moment, payload);
  } catch (error) {
    if (!mayBeDamage(error)) throw error;
    await awaitRefresh(context, dialect);
    return speak(context, dialect, moment, payload);
  }
}

/** Answers the event on standard input, and says whether that took the whole way to an offer. */
export async function respond(context: Context, host: string | undefined): Promise<boolean> {
  const dialect = dialectOf(host);
  try {
    return await answer(context, dialect);
  } catch (error) {
    recordFailure(context, dialect?.host ?? 'hook', error);
    return false;
  }
}
