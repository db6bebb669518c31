// Thresholds of the engine's compilers, for the whole process. They are safe to move while code runs; the collector's
// flags, and those that switch a compiler off, are not.

/** `loadCompiled` gives it to a bundle. */
declare const isPrecompiled: boolean | undefined;

/** Not in someone else's program, and not in a run whose compiled code will be stored: no later run could use that. */
export const MAY_MOVE_THRESHOLDS: boolean = typeof isPrecompiled === 'boolean' && isPrecompiled;

/** For work that runs much code a few times. A module of Node's, or a thread, starts more slowly afterwards. */
export function compileLess(): void {
  // Optimising takes a spare core, and most of it goes to code that hardly runs again. Node 20 also optimises
  // each small function the first time that it is warm.
  const optimising = process.versions.v8.startsWith('11.')
    ? '--interrupt-budget=800000 --max-bytecode-size-for-early-opt=0'
    : '--invocation-count-for-turbofan=18000';
  // A pattern that is used twice would be compiled twice.
  process.getBuiltinModule('node:v8').setFlagsFromString(`${optimising} --regexp-tier-up-ticks=0`);
}

/** After an edit, much code is about to run, and for one skill. */
export function prepareForEdit(): void {
  if (MAY_MOVE_THRESHOLDS) compileLess();
}
