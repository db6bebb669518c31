#!/usr/bin/env node
// `skillwright-hook HOST`. Compiling `respond.cjs` takes a third of a prompt's time, so this keeps the engine's compiled
// form of it from one prompt to the next. Node 20 has no cache of its own for that.
import fs from 'node:fs';
import vm from 'node:vm';
import { realPath } from '../files/paths.js';
import { createContext } from '../store/context.js';
import { installedFile } from '../store/installation.js';
import { readQuickCache, writeQuickCache } from '../store/quick-cache.js';

const COMPILED = `respond-${process.version}-${process.arch}`;

async function main(): Promise<void> {
  // The working folder may have been deleted, and the payload names the one that matters.
  const context = createContext({ cwd: realPath('.') ?? '/' });
  const filename = installedFile('respond.cjs');
  const cachedData = readQuickCache(context, COMPILED);
  const script = new vm.Script(`(module, __dirname) => {${fs.readFileSync(filename, 'utf8')}\n}`, {
    filename,
    cachedData,
  });
  const loaded = { exports: {} as typeof import('./respond.js') };
  script.runInThisContext()(loaded, import.meta.dirname);
  const wentWholeWay = await loaded.exports.respond(context, process.argv[2]);
  // Only functions that have run are compiled, so a short run is not worth keeping.
  if (wentWholeWay && script.cachedDataRejected !== false)
    writeQuickCache(context, COMPILED, script.createCachedData());
}

// `respond` records its own failures. If even that fails there is nobody left to tell, and the agent must go on.
main().catch(() => undefined);
