import fs from 'node:fs';
import type { Worker } from 'node:worker_threads';
import { messageOf } from '../../store/errors.js';
import { problemAt } from '../problem.js';
import { CHUNK_BYTES } from '../refusals/content.js';
import { MAX_FILE_BYTES, MAX_FILES } from '../refusals/limits.js';
import { FILES_WORTH_A_THREAD, newHelper } from './helper.js';
import { composed, type Facts, type Listing, type Member, type Sink } from './listing.js';

/** The verifier's own account of what never ships: cases, version control, caches and litter. */
const NEVER_SHIPS = new RegExp(
  String.raw`^(?:evals|test-prompts\.json)$|(?:^|/)(?:${[
    String.raw`\.git(?:ignore|attributes|modules)?|\.hg|\.svn|\.jj`,
    String.raw`node_modules|__pycache__|\.?venv|\.(?:(?:pytest|mypy|ruff)_)?cache|\.coverage|\.tox|\.ipynb_checkpoints`,
    String.raw`\.DS_Store|Thumbs\.db|desktop\.ini|__MACOSX|\.idea|\.vscode|(?:\.[_#~]|~\$)[^/]*|#[^/]*#|\.[^/]*\.sw[a-p]`,
  ].join('|')})$|\.(?:py[co]|bak|orig|rej|tmp)$|~$`,
);
const READ_FLAGS = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW;
const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

export const neverShips = (path: string): boolean => NEVER_SHIPS.test(path);

/** Reads to the end in constant memory. A file past `limit` is only measured. */
export function readFile(file: string, sink: Sink, limit = MAX_FILE_BYTES): Facts {
  const descriptor = fs.openSync(file, READ_FLAGS);
  try {
    const { size, mode } = fs.fstatSync(descriptor);
    for (let left = size > limit ? 0 : size; left > 0; ) {
      const length = fs.readSync(descriptor, buffer, 0, CHUNK_BYTES, null);
      if (length === 0 || length > left) throw new Error('it changed while it was being read');
      sink(buffer.subarray(0, length), length === size);
      left -= length;
    }
    return { size, executable: (mode & 0o111) !== 0 };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A closure for each file would double the memory that a listing holds, and the collector's work with it. */
export class FolderMember implements Member {
  constructor(
    readonly path: string,
    readonly isFile: boolean,
    private readonly root: string,
    /** The path from the root as the disk spells it. */
    private readonly name: string,
  ) {}

  get ticket(): string {
    return this.isFile ? this.name : '';
  }

  read(sink: Sink): Facts {
    return readFile(this.root + this.name, sink);
  }
}

/** Lists a folder without following a link. It stops soon after the limit of files. */
export function listFolder(root: string, passesOver: (path: string) => boolean, helper?: Worker): Listing {
  const base = `${root}/`;
  const listing: Listing = { members: [], passedOver: [], problems: [], origin: base, helper };
  const visit = (prefix: string): void => {
    for (const entry of fs.readdirSync(base + prefix, { withFileTypes: true })) {
      if (listing.members.length > MAX_FILES) return;
      if (listing.members.length === FILES_WORTH_A_THREAD) listing.helper ??= newHelper();
      const name = prefix + entry.name;
      const path = composed(name);
      if (passesOver(path)) listing.passedOver.push(entry.isDirectory() ? `${path}/` : path);
      else if (entry.isDirectory()) enter(name, path);
      else listing.members.push(new FolderMember(path, entry.isFile(), base, name));
    }
  };
  const enter = (name: string, path: string): void => {
    try {
      visit(`${name}/`);
    } catch (error) {
      listing.problems.push(
        problemAt(path, 'unreadable', `cannot be listed: ${messageOf(error)}`, 'Check its permissions.'),
      );
    }
  };
  visit('');
  return listing;
}
