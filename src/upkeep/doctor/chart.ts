// The slow parts of an examination. They rest on files alone: not on the time, the PATH or a host's connection.
// While no file has changed, they load neither lint nor the router.
import { recallOr } from '../../library/kept.js';
import type { Library } from '../../library/library.js';
import { editionOf } from '../../library/stamps.js';
import { routingBasis } from '../../routing/index/basis.js';
import type { Context, Progress } from '../../store/context.js';
import { hashName } from '../../text/hash.js';
import type { Patient } from './patient.js';
import type { Chart, Ward, WorkUp } from './ward.js';

export function chartOf(context: Context, library: Library, progress?: Progress): Promise<Chart> {
  return recallOr(context, 'chart', editionOf(library.stamped), async (stale) => ({
    value: (await import('./admission.js')).drawChart(library, stale?.patients, progress),
    stamped: [],
  }));
}

export function workUpOfAll(ward: Ward, withRivals: boolean): Promise<WorkUp> {
  const { context, library } = ward;
  const basis = withRivals ? routingBasis(context, library) : editionOf(library.stamped);
  return recallOr(context, withRivals ? 'work-up-with-rivals' : 'work-up', basis, async () =>
    (await import('./work-up.js')).workUp(ward, withRivals),
  );
}

/** For one skill and those inside it. It lints nothing, and routes few prompts. */
export function workUpOfOne(ward: Ward, file: string, concerned: readonly Patient[]): Promise<WorkUp> {
  const { context, library } = ward;
  return recallOr(context, `work-up-${hashName(file)}`, routingBasis(context, library), async () =>
    (await import('./own-work-up.js')).workUpOne(ward, file, concerned),
  );
}
