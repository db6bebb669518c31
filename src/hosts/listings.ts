import { listForClaude } from './claude/listing.js';
import { listForCodex } from './codex/listing.js';
import type { HostId } from './host.js';
import { type Lister, xmlLister } from './listing.js';

/** The hosts whose lists were measured. */
export const LISTERS: Partial<Record<HostId, Lister>> = {
  claude: listForClaude,
  codex: listForCodex,
  gemini: xmlLister(933),
  opencode: xmlLister(555),
};
