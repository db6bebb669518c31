import { stampOf } from '../../files/stamp.js';
import type { Library } from '../../library/library.js';
import { editionOf } from '../../library/stamps.js';
import type { Context } from '../../store/context.js';
import { statePath } from '../../store/state.js';
import { LEARNED_FILE } from '../learning/example.js';
import { chosenModel } from '../meaning/model.js';
import { stackOf } from '../stack.js';

/**
 * Stands for the library and for all else that routing over it rests on, and opens no index.
 * Undefined with an embedding model, whose vectors may arrive at any time.
 */
export function routingBasis(context: Context, { stamped, survey }: Library): string | undefined {
  if (chosenModel(context, survey.settings)) return undefined;
  return JSON.stringify([editionOf(stamped), stackOf(context), stampOf(statePath(context, LEARNED_FILE))]);
}
