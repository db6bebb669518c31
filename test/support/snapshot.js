import fs from 'node:fs';
import path from 'node:path';

/** Every file, link and folder below the folder, with what it holds. Our own home is left out. */
export function snapshot(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== '.skillwright');
  const contentOf = (entry, file) => {
    if (entry.isSymbolicLink()) return `link to ${fs.readlinkSync(file)}`;
    return entry.isDirectory() ? snapshot(file) : fs.readFileSync(file, 'latin1');
  };
  return Object.fromEntries(entries.map((entry) => [entry.name, contentOf(entry, path.join(folder, entry.name))]));
}
