import { formatBytes, formatNumber } from '../../text/format.js';
import { type Problem, problemAt } from '../problem.js';

export const MAX_FILES = 50_000;
export const MAX_FILE_BYTES: number = 128 * 2 ** 20;
export const MAX_TOTAL_BYTES: number = 256 * 2 ** 20;

const HINT = 'Move the bulk out of the skill, and say where to get it.';

export function oversized(path: string, size: number): Problem | undefined {
  if (size <= MAX_FILE_BYTES) return undefined;
  return problemAt(
    path,
    'too_large',
    `has ${formatBytes(size)}, and the limit is ${formatBytes(MAX_FILE_BYTES)}`,
    HINT,
  );
}

export function overfull(files: number, bytes: number): Problem | undefined {
  if (files <= MAX_FILES && bytes <= MAX_TOTAL_BYTES) return undefined;
  const limit = files > MAX_FILES ? `${formatNumber(MAX_FILES)} files` : formatBytes(MAX_TOTAL_BYTES);
  return {
    code: 'too_large',
    path: '',
    message: `The skill holds more than ${limit}, which is the limit.`,
    hint: HINT,
  };
}
