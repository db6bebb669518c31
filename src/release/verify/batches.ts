// Two threads share the files of a large package. A batch only clears files: any other is inspected again, in its turn.
import { mapOnTwoThreads } from '../../files/two-threads.js';
import { runsOf } from '../../text/tally.js';
import { overfull } from '../refusals/limits.js';
import { ArchiveMember } from './archive-member.js';
import { ArchiveWindow, type OpenArchive } from './archive-window.js';
import { FolderMember } from './folder.js';
import { Inspection, type Rules, type Tools, toolsFor } from './inspection.js';
import { composed, type Listed, type Member } from './listing.js';
import { inOrder, type Sheet, sheetOf } from './sheets.js';

interface Shared extends Rules {
  origin: string | OpenArchive;
  /** Each thread makes its own of these. */
  tools?: Tools;
  memberOf?: (ticket: string) => Member;
}

/** The files of a batch that are cleared, and their size together. */
interface Cleared extends Sheet {
  bytes: number;
}

type Batch = [members: readonly Member[], cleared?: Cleared];

const BATCH_FILES = 128;
const BETWEEN = '\0';

function membersOf(origin: Shared['origin']): (ticket: string) => Member {
  if (typeof origin === 'string') return (name) => new FolderMember(composed(name), true, origin, name);
  const window = new ArchiveWindow(origin);
  return (ticket) => ArchiveMember.fromTicket(ticket, window);
}

export function inspectBatch(tickets: string, shared: Shared): Cleared {
  shared.tools ??= toolsFor(shared);
  shared.memberOf ??= membersOf(shared.origin);
  const { memberOf } = shared;
  const tools: Tools = { ...shared.tools, refusals: [] };
  let taken = 0;
  const files = tickets.split(BETWEEN).map((ticket, place) => {
    if (ticket === '' || overfull(0, taken)) return undefined;
    const inspection = new Inspection(memberOf(ticket), place, tools);
    const file = inspection.skim();
    taken += inspection.bytes;
    return file;
  });
  tools.shelf.clear();
  const cleared = files.map((file, place) => (tools.refusals[place] ? undefined : file));
  return { ...sheetOf(cleared), bytes: cleared.reduce((bytes, file) => bytes + (file?.size ?? 0), 0) };
}

function* paired(batches: Member[][], findings: Iterable<Cleared>): Generator<Batch> {
  for (const cleared of findings) yield [batches.shift() as Member[], cleared];
}

/** The members in order, in batches, on which a second thread begins at once. Without one they are left as they are. */
export function batchesOf({ members, origin, helper }: Listed, rules: Rules): Iterable<Batch> {
  if (!helper || !origin) return [[members]];
  const batches = runsOf(inOrder(members), BATCH_FILES);
  const tickets = batches.map((batch) => batch.map(({ ticket }) => ticket).join(BETWEEN));
  return paired(batches, mapOnTwoThreads(helper, inspectBatch, tickets, { ...rules, origin }));
}
