import { recallOr } from '../../library/kept.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { editionOf } from '../../library/stamps.js';
import { routingBasis } from '../../routing/index/basis.js';
import type { Context, Progress } from '../../store/context.js';
import { hashName } from '../../text/hash.js';
import type { Ailment } from './ailment.js';
import type { Chart, ChartOptions } from './work-up.js';

/** While no file has changed, this loads neither lint nor the router. */
export function chartOf(context: Context, library: Library, options: ChartOptions): Promise<Chart> {
  const [kind, basis] = options.withRivals
    ? ['chart-with-rivals', routingBasis(context, library)]
    : ['chart', editionOf(library.stamped)];
  return recallOr(context, kind, basis, async () => (await import('./work-up.js')).workUp(context, library, options));
}

/** The rivals of one skill, which need few prompts routed. */
export function rivalsOf(
  context: Context,
  library: Library,
  { edition }: Chart,
  only: Skill,
  progress?: Progress,
): Promise<Ailment[]> {
  const basis = edition && routingBasis(context, library)?.concat(edition);
  return recallOr(context, `rivals-of-${hashName(only.path)}`, basis, async () => ({
    value: await (await import('./rivals.js')).findRivals(context, library, { only }, progress),
    stamped: [],
  }));
}
