import { claudeTranscripts } from './claude/transcript.js';
import { codexTranscripts } from './codex/transcript.js';
import type { Origin } from './events.js';
import { geminiTranscripts } from './gemini/transcript.js';
import { opencodeTranscripts } from './opencode/transcript.js';
import { hermesTranscripts } from './others/hermes-transcript.js';
import { plainTranscripts } from './others/plain-transcript.js';
import { workbuddyTranscripts } from './others/workbuddy-transcript.js';
import { HOSTS } from './table.js';
import type { TranscriptFormat } from './transcript.js';

/** The hosts whose transcripts we can read. */
export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  claudeTranscripts,
  codexTranscripts,
  geminiTranscripts,
  opencodeTranscripts,
  hermesTranscripts,
  workbuddyTranscripts,
  plainTranscripts,
];

export function titleOf(origin: Origin): string {
  return origin === 'other' ? 'Imported' : HOSTS[origin].title;
}
