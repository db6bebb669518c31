import { type Diagnostic, diagnose } from './errors.js';

/** Does the work on one item. If that fails, the trouble joins the diagnostics and the result is undefined. */
export function attempt<Result>(diagnostics: Diagnostic[], path: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    diagnostics.push(diagnose(path, error));
    return undefined;
  }
}
