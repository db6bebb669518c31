import type { Context } from '../store/context.js';
import { installedFile } from '../store/installation.js';
import type { RefreshOptions } from './index/refresh.js';
import { openRouter, type Router } from './router.js';

/** The router over the user's own skills or, so that a first try shows something, over our examples if there are none. */
export async function openRouterOrExamples(
  context: Context,
  options: RefreshOptions,
): Promise<{ router: Router; examples: boolean }> {
  const own = await openRouter(context, options);
  if (own.size > 0 || context.roots.length > 0) return { router: own, examples: false };
  const router = await openRouter({ ...context, roots: [installedFile('../examples/skills')] }, options);
  return { router: { ...router, diagnostics: own.diagnostics }, examples: true };
}
