// What a run did, as text for a pattern or a judge.
import { isUtf8 } from 'node:buffer';
import type { Bundle, BundleFile } from '../../files/bundle.js';
import { decode } from '../../files/read.js';
import type { Happening } from '../../hosts/events.js';
import type { Target } from '../../skill/cases/case.js';
import { decodeWhole, detectedEncoding } from '../../sources/extract/text.js';
import type { Evidence } from '../iteration.js';

const MAX_PART_LENGTH = 20_000;
const MAX_LENGTH = 120_000;

/** The files that the run's folder held at its end. */
export function finalFiles({ files, removed }: Evidence, inputs: Bundle): BundleFile[] {
  const gone = new Set([...removed, ...files.map(({ path }) => path)]);
  return [...inputs.files.filter(({ path }) => !gone.has(path)), ...files];
}

/** The skill's own words, which come back when it is loaded, are not something that the agent did. */
function lineOf(event: Happening): string {
  return JSON.stringify(event.kind === 'call' && event.loads.length > 0 ? { ...event, output: undefined } : event);
}

/** The whole of a target, or undefined where it is a file that is not there. */
export function textOf(target: Target, evidence: Evidence, inputs: Bundle): string | undefined {
  if (target === 'last_message') return evidence.answer;
  if (target === 'files') return evidence.files.map(({ path }) => path).join('\n');
  if (target === 'trace') return evidence.events.map(lineOf).join('\n');
  const file = finalFiles(evidence, inputs).find(({ path }) => path === target.file.replace(/^\.\//, ''));
  // What an agent wrote is graded even where only its ASCII can be read.
  return file && decodeWhole(file.content, file.path, (bytes) => detectedEncoding(bytes) ?? 'utf-8');
}

function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)}\n[${text.length - length} characters left out]\n${text.slice(-length / 2)}`;
}

function describeEvent(event: Happening): string[] {
  if (event.kind === 'reply') return [`Agent: ${event.text}`];
  // Loading the skill would give the arm away.
  if (event.kind !== 'call' || event.loads.length > 0 || event.action === 'skill') return [];
  return [
    clip(
      `Tool ${event.tool}: ${JSON.stringify(event.input)}\nResult (${event.outcome}): ${event.output ?? ''}`,
      MAX_PART_LENGTH,
    ),
  ];
}

function describeFile({ path, content }: BundleFile): string {
  return `File ${path}:\n${isUtf8(content) ? clip(decode(content), MAX_PART_LENGTH) : `(${content.length} bytes, not text)`}`;
}

/** A target as a judge sees it: within a length, and with no sign of which arm it is from. */
export function exhibitOf(target: Target, evidence: Evidence, inputs: Bundle): string {
  const story = (): string =>
    [...evidence.events.flatMap(describeEvent), ...evidence.files.map(describeFile)].join('\n\n');
  const text = target === 'trace' ? story() : (textOf(target, evidence, inputs) ?? '(There is no such file.)');
  return clip(text.trim() || '(Nothing.)', MAX_LENGTH);
}
