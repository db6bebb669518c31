// Thresholds of the engine's compilers, for the whole process. They are safe to move while code runs; the collector's
// flags, and those that switch a compiler off, are not.

/** `loadCompiled` gives it to a bundle. */
declare const isPrecompiled: boolean | undefined;

/** Not in someone else's program, and not in a run whose compiled code will be stored: no later run could use that. */
export const MAY_MOVE_THRESHOLDS: boolean = typeof isPrecompiled === 'boolean' && isPrecompiled;

const IS_OLD = process.versions.v8.startsWith('11.');

const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

/** For work that runs much code a few times. A module of Node's, or a thread, starts more slowly afterwards. */
export function compileLess(): void {
  // Optimising takes a spare core, and most of it goes to code that hardly runs again.
  setFlags(IS_OLD ? '--interrupt-budget=800000' : '--invocation-count-for-turbofan=18000');
  // A pattern that is used twice would be compiled twice.
  setFlags('--regexp-tier-up-ticks=0');
}

/** After an edit, much code is about to run, and for one skill. */
export function prepareForEdit(): void {
  if (!MAY_MOVE_THRESHOLDS) return;
  compileLess();
  // Functions that have run already would be optimised on their earlier budget, and the first of them takes milliseconds.
  if (IS_OLD) setFlags('--max-bytecode-size-for-early-opt=0 --ticks-before-optimization=8');
}
