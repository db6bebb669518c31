import { chosenModel, findModel } from '../../routing/meaning/model.js';
import { embeddingFailure } from '../../routing/meaning/refresh.js';
import { runtimeName } from '../../routing/meaning/runtime.js';
import { loadSettings } from '../../settings/load.js';
import type { Context } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { fixLines, type Section } from './section.js';

export function modelSection(context: Context): Section {
  const choice = chosenModel(context, loadSettings(context));
  if (!choice) return { data: { model: null }, lines: [], hasProblem: false };
  const { name, folder } = choice;
  const troubled = ({ code, message, hint }: { code: string; message: string; hint: string }): Section => ({
    data: { model: { name, folder, ready: false, problem: { code, message, hint } } },
    lines: fixLines({ message, hint }),
    hasProblem: true,
  });
  try {
    const model = findModel(choice);
    const runtime = runtimeName();
    const failure = embeddingFailure(context, model);
    // The section on background jobs already tells of it.
    if (failure) return { ...troubled(failure), lines: [] };
    const lines = [`Routing uses the embedding model ${name}.`];
    return { data: { model: { name, folder, ready: true, runtime } }, lines, hasProblem: false };
  } catch (error) {
    return troubled(explain(error));
  }
}
