import os from 'node:os';
import path from 'node:path';
import { withFolder } from '../model/folders.js';

/** Lends `work` a private folder, and removes it afterwards. */
export function withScratch<Result>(work: (scratch: string) => Promise<Result>): Promise<Result> {
  return withFolder(path.join(os.tmpdir(), 'skillwright-ship-'), work);
}
