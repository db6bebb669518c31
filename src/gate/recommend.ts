import { catalogueFind } from '../routing/catalogue/finds.js';
import type { OpenIndex } from '../routing/index/snapshot.js';
import type { Occasion } from './conversation.js';

/** A sure find from the catalogue, unless this conversation has had one. */
export function recommendOnce({ context, conversation }: Occasion, index: OpenIndex, task: string): string | undefined {
  const find = conversation.hasRecommended ? undefined : catalogueFind(context, index.snapshot, task);
  if (find) conversation.note({ kind: 'recommended' });
  return find;
}
