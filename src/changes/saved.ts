import fs from 'node:fs';
import { parseData } from '../files/data.js';
import { readText } from '../files/read.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import { CHANGE_VERSION, type Change, changeSchema } from './change.js';

const MAX_PLAN_BYTES = 500 * 2 ** 20;

export function writeChange(file: string, change: Change, indent = 0): void {
  writePrivate(file, `${JSON.stringify({ version: CHANGE_VERSION, ...change }, null, indent)}\n`);
}

export function savePlan(file: string, change: Change, { force = false } = {}): void {
  if (!force && fs.existsSync(file)) {
    throw new SkillwrightError({
      code: 'output_exists',
      message: `${file} already exists.`,
      hint: 'Name another file, or add --force to replace it.',
    });
  }
  writeChange(file, change, 2);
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
