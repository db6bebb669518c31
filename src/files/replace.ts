import fs from 'node:fs';
import path from 'node:path';

/**
 * Replaces a private file that can be made again, so that no reader sees half of it.
 * Nothing is flushed to disk: durable state goes through `writePrivate`.
 */
export function replaceFile(file: string, parts: readonly (string | NodeJS.ArrayBufferView)[]): void {
  const temporary = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(temporary, 'w', 0o600);
  try {
    try {
      for (const part of parts) fs.writeFileSync(descriptor, part);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}
