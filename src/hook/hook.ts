#!/usr/bin/env node
// `skillwright-hook HOST`. The work is in `respond.ts`, which is bundled apart from the rest of the product.
import { realPath } from '../files/paths.js';
import { loadCompiled } from '../store/compiled.js';
import { createContext } from '../store/context.js';

async function main(): Promise<void> {
  // The working folder may have been deleted, and the payload names the one that matters.
  const context = createContext({ cwd: realPath('.') ?? '/' });
  const { exports, keep } = loadCompiled<typeof import('./respond.js')>(context, 'respond');
  // Only functions that have run are compiled, so a short run is not worth keeping.
  if (await exports.respond(context, process.argv[2])) keep(exports.writeQuickCache);
}

// `respond` records its own failures. If even that fails there is nobody left to tell, and the agent must go on.
// Every write was synchronous, so Node's own winding down, which costs an event 1.5 ms, has nothing left to do.
const { reallyExit = process.exit } = process as { reallyExit?: (status: number) => void };
void main()
  .catch(() => undefined)
  .then(() => reallyExit(0));
