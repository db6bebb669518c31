// Compiling our code takes longer than most commands do, and Node 20 keeps no cache of it. This does.
import fs from 'node:fs';
import vm from 'node:vm';
import type { Context } from './context.js';
import { installedFile } from './installation.js';
import { readQuickCache } from './quick-cache.js';

export interface Compiled<Exports> {
  exports: Exports;
  /** Whether the build compiled it for this version of Node. */
  isBuilt: boolean;
  /** Hands over the engine's compiled form of the functions that have run so far, unless a usable one was found. */
  keep: (store: (context: Context, name: string, bytes: Buffer) => void) => void;
}

/** Loads a bundle, which the build wrote as a function in ASCII, through the compiled form that is in our cache or that the build made. */
export function loadCompiled<Exports>(context: Context, bundle: string, require?: NodeJS.Require): Compiled<Exports> {
  const filename = installedFile(`${bundle}.cjs`);
  const name = `${bundle}-${process.version}-${process.arch}.v8`;
  const built = installedFile(name);
  const isBuilt = fs.existsSync(built);
  const cachedData = readQuickCache(context, name) ?? (isBuilt ? fs.readFileSync(built) : undefined);
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const loaded = { exports: {} as Exports };
  const isPrecompiled = script.cachedDataRejected === false;
  script.runInThisContext()(loaded, require, import.meta.dirname, isPrecompiled);
  return {
    exports: loaded.exports,
    isBuilt,
    keep(store) {
      if (!isPrecompiled) store(context, name, script.createCachedData());
    },
  };
}
