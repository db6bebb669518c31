// A thread that turns files into passages, one job after another.
import { isUtf8 } from 'node:buffer';
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { changedWhileRead, sha256 } from '../../files/digest.js';
import { checkSize, readBytes } from '../../files/read.js';
import { mostInflated } from '../../files/zip.js';
import { diagnose, messageOf, SkillwrightError } from '../../store/errors.js';
import { isTextFormat } from './format.js';
import type { Delivery, Ending, Job } from './job.js';
import { type AnalysedPassage, passagesOf } from './passages.js';
import { Reading } from './read.js';
import { checkNotPrivate, damaged, MAX_FILE_BYTES, MAX_TEXT_BYTES, outcomeOf } from './section.js';

const PASSAGES_PER_DELIVERY = 200;
const MAX_UNREAD_PASSAGES = 4000;

const port = parentPort as MessagePort;
/** How many passages the build has not yet stored. Waiting on it keeps a large file from piling up in memory. */
const unread: Int32Array = workerData;
let passages: AnalysedPassage[] = [];

function deliver(ending?: Ending): void {
  Atomics.add(unread, 0, passages.length);
  port.postMessage({ passages, ending } satisfies Delivery);
  passages = [];
  for (let held = Atomics.load(unread, 0); held > MAX_UNREAD_PASSAGES; held = Atomics.load(unread, 0))
    Atomics.wait(unread, 0, held);
}

function contentOf({ path, printed, ...job }: Job): Buffer {
  if (printed !== undefined) return Buffer.from(printed);
  const bytes = readBytes(path, MAX_FILE_BYTES);
  if (sha256(bytes) !== job.sha256) throw changedWhileRead(path);
  checkNotPrivate(path, bytes);
  // As in a browser, the server's word counts before the page's own, and after a byte order mark.
  const isDeclared = job.charset && isTextFormat(job.format) && !isUtf8(bytes);
  return isDeclared ? Buffer.from(legacyHookDecode(bytes, job.charset)) : bytes;
}

async function extract(job: Job): Promise<Ending> {
  if (job.notAfter !== undefined && Date.now() > job.notAfter) return { kind: 'not-begun' };
  const bytes = contentOf(job);
  const reading = new Reading(bytes.length);
  let isAnyRead = false;
  let characters = 0;
  for await (const section of reading.sections(bytes, job.path, job.format)) {
    isAnyRead = true;
    // A small PDF can show one long stream on any number of pages.
    characters += section.text.length;
    checkSize(`The text of ${job.path}`, characters, Math.min(MAX_TEXT_BYTES, mostInflated(bytes.length)));
    for (const passage of passagesOf(section)) if (passages.push(passage) >= PASSAGES_PER_DELIVERY) deliver();
  }
  const { skipped } = reading;
  const worst = skipped.find((member) => outcomeOf(member) !== 'unsupported') ?? skipped[0];
  return worst && !isAnyRead ? { kind: 'trouble', trouble: worst } : { kind: 'read', skipped };
}

for await (const [job] of on(port, 'message') as AsyncIterable<[Job]>) {
  const failed = (error: unknown): Ending => {
    const isKnown = error instanceof SkillwrightError || (error instanceof Error && 'syscall' in error);
    const cause = isKnown ? error : damaged(job.path, `could not be read: ${messageOf(error)}`);
    return { kind: 'trouble', trouble: diagnose(job.path, cause) };
  };
  deliver(await extract(job).catch(failed));
}
