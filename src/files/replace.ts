import fs from 'node:fs';
import path from 'node:path';

/**
 * Replaces a private file so that no reader sees half of it. Only with `flush` does it also survive a power cut.
 * The libraries for this install signal handlers, under which a busy command ignores Ctrl-C.
 */
export function replaceFile(
  file: string,
  parts: readonly (string | NodeJS.ArrayBufferView)[],
  { flush = false } = {},
): void {
  const temporary = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(temporary, 'w', 0o600);
  try {
    try {
      for (const part of parts) fs.writeFileSync(descriptor, part);
      if (flush) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}
