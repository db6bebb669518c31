import { estimateTokenCount } from 'tokenx';
import type { Profile } from './profile.js';
import type { Performance, Stage, Usage } from './run.js';

/** Dollars for a million tokens, so that the money budget binds even where nobody gave a price. */
const ASSUMED_PRICE = { input: 3, output: 15 };
/** Past this length an answer's tokens are scaled from its start. */
const SAMPLE_LENGTH = 100_000;

export function costOf({ price = ASSUMED_PRICE }: Profile, input: number, output: number): number {
  return (input * price.input + output * price.output) / 1e6;
}

export function estimateTokens(text: string): number {
  return Math.ceil(estimateTokenCount(text.slice(0, SAMPLE_LENGTH)) * Math.max(1, text.length / SAMPLE_LENGTH));
}

export function usageOf(
  { profile, request, skillText }: Stage,
  { events, cost, failure }: Performance,
  answer: string,
): Usage {
  const reported = (side: 'input' | 'output'): number =>
    events.reduce((sum, event) => sum + (event.kind === 'tokens' ? event[side] : 0), 0);
  const isEstimate = reported('input') === 0 && !failure;
  const input = isEstimate ? estimateTokens(request.prompt) + estimateTokens(skillText) : reported('input');
  const output = isEstimate ? estimateTokens(answer) : reported('output');
  const estimated: Usage['estimated'] = isEstimate ? ['tokens'] : [];
  if (cost === undefined && (isEstimate || !profile.price)) estimated.push('cost');
  return { tokens: input + output, cost: cost ?? costOf(profile, input, output), estimated };
}
