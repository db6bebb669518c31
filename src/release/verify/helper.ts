// When a second thread is worth its start.
import fs from 'node:fs';
import type { Worker } from 'node:worker_threads';
import { startHelper } from '../../files/two-threads.js';
import type { Manifest } from '../manifest.js';

export const FILES_WORTH_A_THREAD = 4000;
/** About what a manifest says of one file. */
const RECORD_BYTES = 150;

export const newHelper = (): Worker => startHelper('verify-worker');

/** The size of a manifest's file tells how many files to expect, before it is read or any is listed. */
export function helperByManifest(manifest: string | Manifest | undefined): Worker | undefined {
  const files = typeof manifest === 'string' ? fs.statSync(manifest).size / RECORD_BYTES : 0;
  return files >= FILES_WORTH_A_THREAD ? newHelper() : undefined;
}
