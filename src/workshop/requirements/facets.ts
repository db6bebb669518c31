import type { Facet } from '../../sources/skills/fuse.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Workspace } from '../../workspace/workspace.js';
import { Book } from '../book.js';

/** What `source skills` searches for: each query, and each requirement that counts. */
export function facetsOf(context: Context, workspace: Workspace | undefined, queries: readonly string[]): Facet[] {
  const facets = [
    ...queries.map((text, place) => ({ id: `Q${place + 1}`, text })),
    ...(workspace ? new Book(context, workspace).applicable.map(({ id, text }) => ({ id, text })) : []),
  ];
  if (facets.length > 0) return facets;
  throw new SkillwrightError({
    code: 'usage',
    message: 'There is nothing to search for.',
    hint: 'Give --query TEXT, or run it in a workspace that has requirements.',
  });
}
