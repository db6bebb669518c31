// The one client for Anthropic's API and for those compatible with OpenAI's.
import fs from 'node:fs';
import path from 'node:path';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, type LanguageModel, RetryError, stepCountIs, type ToolSet, tool } from 'ai';
import * as z from 'zod';
import { isInside } from '../files/paths.js';
import { readText } from '../files/read.js';
import type { Action, Happening, Result } from '../hosts/events.js';
import { callEvent, type RunFailure, TURN_LIMIT } from '../hosts/runner.js';
import { listContents } from '../skill/contents.js';
import { messageOf } from '../store/errors.js';
import { oneLine } from '../text/format.js';
import { endpointOf } from './endpoint.js';
import type { Profile } from './profile.js';
import { DEFAULT_MAX_TURNS, type Performance, type Stage } from './run.js';

const MAX_READ_BYTES = 2 ** 19;

// Its warnings would go to standard output.
globalThis.AI_SDK_LOG_WARNINGS = false;

function modelOf({ context, profile }: Stage): LanguageModel {
  const { address: baseURL, key: apiKey = '' } = endpointOf(context, profile);
  const provider =
    profile.runner === 'anthropic'
      ? createAnthropic({ baseURL, apiKey })
      : createOpenAICompatible({ name: 'openai', baseURL, apiKey });
  return provider(profile.model ?? '');
}

/** Reading in the run's folder and the skill's, and writing in the run's. There is no shell, so no link can appear. */
function fileTools({ work, skillFolder }: Stage, events: Happening[]): ToolSet {
  const place = { path: z.string() };
  const use = (name: string, action: Action, input: { path: string }, act: (file: string) => string): string => {
    const file = path.resolve(work, input.path);
    const attempt = (): Result => {
      if (!isInside(work, file) && (action === 'write' || !isInside(skillFolder, file)))
        return { outcome: 'failed', output: 'There is no such path. Use one in the working folder.' };
      try {
        return { outcome: 'ok', output: act(file) };
      } catch (error) {
        return { outcome: 'failed', output: messageOf(error) };
      }
    };
    const result = attempt();
    events.push(callEvent({ tool: name, action, target: input.path, input }, result));
    return result.output ?? '';
  };
  return {
    list_files: tool({
      description: 'Lists the files below a folder. The working folder is "."',
      inputSchema: z.object(place),
      execute: (input) => use('list_files', 'other', input, (folder) => listContents(folder).files.join('\n')),
    }),
    read_file: tool({
      description: 'Reads a text file.',
      inputSchema: z.object(place),
      execute: (input) => use('read_file', 'read', input, (file) => readText(file, MAX_READ_BYTES)),
    }),
    write_file: tool({
      description: 'Writes a text file in the working folder.',
      inputSchema: z.object({ ...place, content: z.string() }),
      execute: (input) =>
        use('write_file', 'write', input, (file) => {
          fs.mkdirSync(path.dirname(file), { recursive: true });
          fs.writeFileSync(file, input.content);
          return 'Written.';
        }),
    }),
  };
}

function systemOf({ request, skillText, skillFolder }: Stage): string | undefined {
  const skill = request.skill && `Follow this skill where it applies. Its files are in ${skillFolder}.\n\n${skillText}`;
  return [skill, request.system].filter(Boolean).join('\n\n') || undefined;
}

function failureOf(finishReason: string): RunFailure | undefined {
  if (finishReason === 'tool-calls') return TURN_LIMIT;
  const isCut = ['length', 'content-filter', 'error'].includes(finishReason);
  return isCut ? { code: 'api_error', message: `The reply was cut off (${finishReason}).` } : undefined;
}

function nextStepAfter(status: number | undefined): string {
  if (status === 401 || status === 403) return "Check the profile's key";
  if (status === 429) return 'Check your quota, or lower --concurrency';
  return status !== undefined && status >= 500 ? 'Try again later' : "Check the profile's address and model";
}

/** A run's failure has no hint of its own, so the next step is part of its message. */
function requestFailure({ model }: Profile, thrown: unknown): RunFailure {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const said = oneLine(messageOf(error)).replace(/\.$/, '');
  const how = `${status ? ` with HTTP ${status}` : ''}${said && `: ${said}`}`;
  return { code: 'api_error', message: `The request to the model ${model} failed${how}. ${nextStepAfter(status)}.` };
}

export async function performApi(stage: Stage): Promise<Performance> {
  const { profile, request, signal } = stage;
  const events: Happening[] = [];
  const replies: string[] = [];
  const timeout = AbortSignal.timeout(Math.ceil(request.timeoutMs));
  const ended = (failure?: RunFailure): Performance => ({ events, failure, raw: replies.join('\n') });
  try {
    const { finishReason, text } = await generateText({
      model: modelOf(stage),
      system: systemOf(stage),
      prompt: request.prompt,
      tools: profile.tools && request.purpose === 'task' ? fileTools(stage, events) : undefined,
      stopWhen: stepCountIs(request.maxTurns ?? DEFAULT_MAX_TURNS),
      abortSignal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      onStepFinish({ usage: { inputTokens = 0, outputTokens = 0, inputTokenDetails }, response }) {
        events.push({
          kind: 'tokens',
          input: inputTokens,
          cached: inputTokenDetails.cacheReadTokens ?? 0,
          output: outputTokens,
        });
        replies.push(JSON.stringify(response.body));
      },
    });
    events.push({ kind: 'reply', text });
    return ended(failureOf(finishReason));
  } catch (error) {
    if (signal?.aborted) return ended({ code: 'stopped', message: 'The request was stopped.' });
    if (timeout.aborted)
      return ended({ code: 'timed_out', message: `The model did not finish within ${request.timeoutMs / 1000} s.` });
    return ended(requestFailure(profile, error));
  }
}
