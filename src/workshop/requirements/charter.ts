import { shorten } from '../../text/format.js';

export const CHARTER_PARTS = ['positive', 'negative', 'boundary', 'recovery', 'mutation'] as const;
export type CharterPart = (typeof CHARTER_PARTS)[number];

const QUOTED_LENGTH = 160;

/** The five tests that would show a claim to hold. They are plans until a receipt is bound to them. */
export function charterFor(claim: string, acceptance: string = claim): Record<CharterPart, string> {
  const [what, met] = [claim, acceptance].map((text) => `"${shorten(text, QUOTED_LENGTH)}"`);
  return {
    positive: `With typical input, show ${met}.`,
    negative: `With input that is wrong or out of scope for ${what}, show a refusal or no effect.`,
    boundary: `With empty input, and at and just past each limit, check ${met}.`,
    recovery: `Break or interrupt the work part-way, run it again, and show ${met} with nothing lost.`,
    mutation: `In a copy, remove what implements ${what}, and show that the positive test then fails.`,
  };
}
