// A user's disk, to compare before and after a fault.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { checkLedger } from '../../../src/ledger/read.ts';

export const PRELOAD = `--require ${JSON.stringify(path.join(import.meta.dirname, 'fault.cjs'))}`;

const NOBODY = '65534';

/** What may differ after a second try: it is made again, numbered, or swept by the next write beside it. */
const PASSING =
  /^tmp|\.skillwright\/(?:cache|activity|changes)\/|locks\/|\.lock$|PROGRESS|handoffs|-(?:shm|wal)$|(?:\.skillwright|-workspace)\/.*\.part\b/;
/** What holds times, durations and random ids, so that only its presence is compared. */
const DATED = /ledger\.|\.db$|iteration-|forgotten|nightly|attempts|verification/;
/** A folder's identity in a workspace's marker holds its time of birth. */
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z|\b\d{13}\b|(?<="folder":")\d+ \d+/g;

/** The user's files and our durable ones, by path. A second eval or candidate stands for the first, and a random name for any. */
export function picture({ base }) {
  const files = fs
    .readdirSync(base, { recursive: true })
    .filter((file) => !PASSING.test(file) && fs.statSync(path.join(base, file)).isFile())
    .sort();
  const contentOf = (file) => {
    if (file.endsWith('ledger.jsonl')) return checkLedger(path.dirname(path.join(base, file))).problem?.message ?? '';
    return DATED.test(file) ? '' : fs.readFileSync(path.join(base, file), 'latin1').replace(TIME, 'TIME');
  };
  return Object.fromEntries(
    files.map((file) => [
      file.replace(/(iteration|candidate)-\d/, '$1').replace(/hopeless-\w+/, 'hopeless'),
      contentOf(file),
    ]),
  );
}

export function differences(found, wanted) {
  const files = Object.keys({ ...found, ...wanted }).filter((file) => found[file] !== wanted[file]);
  return files.map((file) => `${file} ${file in wanted ? (file in found ? 'differs' : 'is lost') : 'is left over'}`);
}

/** Returns the function that brings back the user's disk as it is now. */
export function checkpoint({ base }, store) {
  fs.rmSync(store, { recursive: true, force: true });
  execFileSync('cp', ['-a', base, store]);
  return () => {
    fs.rmSync(base, { recursive: true });
    execFileSync('cp', ['-a', store, base]);
  };
}

/** Makes the folder read-only, and returns the way back. Root may write anywhere, so its user runs as nobody meanwhile. */
export function closeFolder(user, folder) {
  if (process.getuid() === 0) {
    execFileSync('chown', ['-R', NOBODY, user.base]);
    user.launcher = ['setpriv', '--reuid', NOBODY];
  }
  execFileSync('chmod', ['-R', 'a-w', user.path(folder)]);
  return () => {
    execFileSync('chmod', ['-R', 'u+w', user.path(folder)]);
    user.launcher = [];
  };
}

export function whileClosed(user, folder, work) {
  const open = closeFolder(user, folder);
  return work().finally(open);
}

/** Writes to the cache are all of one kind, as are those that differ only by a number or a temporary name. */
export const kindOf = (write) => (write.includes('/cache/') ? 'cache' : write.replace(/-\w+\.part|\d+/g, ''));
