import type { Library } from '../../library/library.js';
import type { RefreshedIndex } from '../../routing/index/refresh.js';
import type { Context, Progress } from '../../store/context.js';

export type LentIndex = () => Promise<RefreshedIndex>;

/** Lends `work` the library's index, which is opened when it is first asked for, and only once. */
export async function withIndex<Result>(
  context: Context,
  options: { library: Library; progress?: Progress },
  work: (index: LentIndex) => Promise<Result>,
): Promise<Result> {
  let index: RefreshedIndex | undefined;
  try {
    return await work(async () => {
      index ??= await (await import('../../routing/index/refresh.js')).refreshIndex(context, options);
      return index;
    });
  } finally {
    index?.close();
  }
}
