import type { Worker } from 'node:worker_threads';
import type { Problem } from '../problem.js';
import type { OpenArchive } from './archive-window.js';

/** Sees a file's bytes in order. The buffer may be used again as soon as it returns. `isAll` says that it is the whole file. */
export type Sink = (chunk: Buffer, isAll?: boolean) => void;

export interface Member {
  /** From the skill's folder, in NFC, with `/`. */
  path: string;
  /** False for a link, a pipe or a device, which is never opened. */
  isFile: boolean;
  /** All that another thread needs to read it at once, or empty if none can. It holds no NUL. */
  ticket: string;
  /** Gives its bytes to the sink, unless it is past the limit of size. */
  read: (sink: Sink) => Facts | Promise<Facts>;
}

export interface Facts {
  size: number;
  executable: boolean;
}

/** What an archive or a folder holds. */
export interface Listing {
  members: Member[];
  /** What lies there and is no part of any package. A folder is named once, ending in `/`. */
  passedOver: string[];
  problems: Problem[];
  /** The one folder in which all of an archive lies, if there is one. */
  top?: string;
  /** The folder, ending in `/`, or the archive that the members' tickets are for. */
  origin?: string | OpenArchive;
  /** A second thread, started where there are many files. */
  helper?: Worker;
}

export type Listed = Pick<Listing, 'members' | 'origin' | 'helper'>;

/** Such a name is in NFC, which is far quicker to tell than to make it so. */
export const isAscii = (name: string): boolean => !/[^ -~]/.test(name);

export const composed = (name: string): string => (isAscii(name) ? name : name.normalize('NFC'));
