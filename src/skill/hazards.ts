import { anchorFinder, lowBytesOf } from './hazards/anchors.js';
import { COMMAND_WORDS, dangerousCommands } from './hazards/commands.js';
import type { Hazard } from './hazards/hazard.js';
import { hiddenText } from './hazards/hidden-text.js';
import { CHINESE_VERBS, credentialLeaks, OVERRIDE_VERBS, ruleOverrides, SENDING_VERBS } from './hazards/orders.js';
import { realSecrets } from './hazards/secrets.js';

const findAnchors = anchorFinder({ overrides: OVERRIDE_VERBS, sendings: SENDING_VERBS, commands: COMMAND_WORDS });

/** Text without these has nothing invisible and no Chinese verb. One scan for both is half the work. */
const RARE_CHARACTER = /[\ufe00-\ufe0e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u4e00-\u9fff\udb40\ufeff]/;

/** More of one kind tell the reader nothing new. */
const MAX_PER_CHECK = 20;

/** An error is never crowded out by the warnings before it. */
function gravest(hazards: Iterable<Hazard>): Hazard[] {
  // The passages of a long line overlap, so one hazard may come twice.
  const errors = new Map<number, Hazard>();
  const warnings = new Map<number, Hazard>();
  for (const hazard of hazards) {
    (hazard.isError ? errors : warnings).set(hazard.offset, hazard);
    if (errors.size === MAX_PER_CHECK) break;
  }
  return [...errors.values(), ...warnings.values()].slice(0, MAX_PER_CHECK);
}

/** It takes time in proportion to the text: each check scans for a rare anchor, and looks closely only at a bounded stretch around it. */
function search(text: string, secrets: boolean): Hazard[] {
  const bytes = lowBytesOf(text);
  const { overrides, sendings, commands } = findAnchors(text, bytes);
  const hasRare = RARE_CHARACTER.test(text);
  const chinese = hasRare ? Array.from(text.matchAll(CHINESE_VERBS), ({ index }) => index) : [];
  const withChinese = (offsets: number[]): number[] => offsets.concat(chinese).sort((a, b) => a - b);
  const checks: Iterable<Hazard>[] = secrets ? [realSecrets(bytes, text)] : [];
  if (hasRare) checks.push(hiddenText(text));
  if (overrides.length + chinese.length > 0) checks.push(ruleOverrides(text, withChinese(overrides)));
  if (sendings.length + chinese.length > 0) checks.push(credentialLeaks(text, withChinese(sendings)));
  if (commands.length > 0) checks.push(dangerousCommands(text, commands));
  return checks.flatMap(gravest).sort((a, b) => a.offset - b.offset);
}

let latest: { text: string; secrets: boolean; hazards: readonly Hazard[] } | undefined;

/** What in a skill's text could harm its user, in order. */
export function findHazards(text: string, { secrets = true } = {}): readonly Hazard[] {
  // After an edit, the catalogue, lint and the index all ask about the same text.
  if (latest?.text !== text || latest.secrets !== secrets) latest = { text, secrets, hazards: search(text, secrets) };
  return latest.hazards;
}
