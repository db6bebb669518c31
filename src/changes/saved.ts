import fs from 'node:fs';
import { parseData } from '../files/parse.js';
import { readText } from '../files/read.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import { formatBytes } from '../text/format.js';
import { CHANGE_VERSION, type Change, changeSchema, type Step } from './change.js';

const MAX_PLAN_BYTES = 500 * 2 ** 20;

function changeTooLarge(): SkillwrightError {
  return new SkillwrightError({
    code: 'change_too_large',
    message: `This change holds more than its limit of ${formatBytes(MAX_PLAN_BYTES)}.`,
    hint: 'Run the command on fewer or smaller files.',
  });
}

function lineOf(step: Step, place: number): Buffer {
  try {
    return Buffer.from(`${place > 0 ? ',' : ''}\n${JSON.stringify(step)}`);
  } catch (error) {
    // Escapes can take one step past the longest string, which is just above the limit.
    throw error instanceof RangeError ? changeTooLarge() : error;
  }
}

/** One step a line. Each is encoded by itself, as one string of thousands of files takes several times their size. */
export function writeChange(file: string, { steps, ...rest }: Change): void {
  const head = `${JSON.stringify({ version: CHANGE_VERSION, ...rest }).slice(0, -1)},"steps":[`;
  const [start, end] = [Buffer.from(head), Buffer.from('\n]}\n')];
  let size = start.length + end.length;
  const lines = steps.map((step, place) => {
    const line = lineOf(step, place);
    size += line.length;
    if (size > MAX_PLAN_BYTES) throw changeTooLarge();
    return line;
  });
  writePrivate(file, Buffer.concat([start, ...lines, end]));
}

export function savePlan(file: string, change: Change, { force = false } = {}): void {
  if (!force && fs.existsSync(file)) {
    throw new SkillwrightError({
      code: 'output_exists',
      message: `${file} already exists.`,
      hint: 'Name another file, or add --force to replace it.',
    });
  }
  writeChange(file, change);
}

export function readChange(file: string): Change {
  const { version, ...change } = parseData(readText(file, MAX_PLAN_BYTES), 'json', file);
  refuseNewer(file, version, CHANGE_VERSION);
  return validate(changeSchema, change, {
    source: `The plan ${file}`,
    code: 'invalid_plan',
    hint: 'Use a file that --save-plan wrote.',
  });
}
