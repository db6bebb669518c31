import * as z from 'zod';
import { auditSources } from '../../sources/units/audit.js';
import { Book } from '../../workshop/book.js';
import { stepFromHere } from '../../workshop/progress/from-here.js';
import { settle } from '../../workshop/progress/settle.js';
import { endpoint } from './desk.js';
import { workspaceWith } from './workspaces.js';

/** A dry run of `audit`, since looking records nothing. */
export const workspace = endpoint(z.object({ id: z.string() }), async (desk, { id }) => {
  const { book, audit, next } = await settle(new Book(desk.context, workspaceWith(desk, id), true));
  return { audit, sources: auditSources(book.context, book.workspace), next: stepFromHere(book, next) };
});
