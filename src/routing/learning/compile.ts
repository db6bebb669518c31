// The examples as an index, so that a prompt reads only those that share its words.
import { RENAMES_FILE } from '../../changes/renames-file.js';
import { MISSING, stampOf, type Watched } from '../../files/stamp.js';
import { excludedFolders } from '../../settings/exclusion.js';
import type { Settings } from '../../settings/schema.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, diagnose } from '../../store/errors.js';
import { lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { statePath } from '../../store/state.js';
import { hashText } from '../../text/hash.js';
import { openShelf } from '../index/stored.js';
import { isWritable, writeShelf } from '../index/update.js';
import { storedTerms } from '../ranker/query.js';
import { Search, weightOf } from '../ranker/search.js';
import type { Segment } from '../ranker/segment.js';
import { type Addition, indexInMemory } from '../ranker/segment-builder.js';
import {
  EXAMPLES_SHELF,
  type Example,
  habitLabel,
  type IndexedExample,
  isChoice,
  LEARNED_FILE,
  preferenceLabel,
} from './example.js';
import { listLearned, namesFollower } from './examples.js';
import { unitTerms } from './neighbours.js';

interface OpenExamples {
  segments: Segment<IndexedExample>[];
  watched: Watched;
  diagnostics: Diagnostic[];
  close: () => void;
}

function labelsOf(example: Example): string[] {
  const { skill, verdict, passedOver } = example;
  if (!isChoice(example)) return verdict === 'taken' ? [habitLabel(skill, verdict)] : [];
  return [habitLabel(skill, 'chosen'), ...passedOver.map((rival) => preferenceLabel(skill, rival))];
}

/** The library says how rare each word is. */
export function exampleAdditions(
  library: readonly Segment<unknown>[],
  examples: readonly Example[],
): Addition<IndexedExample>[] {
  const search = new Search(library);
  return examples.map((example) => {
    const { skill, verdict, prompts, at, terms } = example;
    const words = search.weigh(storedTerms([skill])).filter(({ kind }) => kind !== 'pair');
    const name = words.map(({ key, weight }): [number, number] => [
      key,
      Math.round((100 * weight) / weightOf(words)) / 100,
    ]);
    return {
      item: { skill, verdict, at, times: Math.max(1, prompts.length), name },
      strengths: unitTerms(search.weigh(storedTerms(terms))).map(({ key, weight }) => [key, weight] as const),
      labels: labelsOf(example),
    };
  });
}

function underEveryName(context: Context, examples: readonly Example[]): Example[] {
  const namesOf = namesFollower(context);
  return examples.flatMap((example) => {
    const passedOver = example.passedOver.flatMap((rival) => namesOf(rival, example.at));
    return namesOf(example.skill, example.at).map((skill) => ({ ...example, skill, passedOver }));
  });
}

/** Opens the examples' index, first making it again if they have changed. Routing goes on if they cannot be read. */
export async function refreshExamples(
  context: Context,
  settings: Settings,
  library: readonly Segment<unknown>[],
): Promise<OpenExamples> {
  const file = statePath(context, LEARNED_FILE);
  const stamp = stampOf(file);
  const none: OpenExamples = { segments: [], watched: [[file, stamp]], diagnostics: [], close: () => undefined };
  if (stamp === MISSING) return none;
  const renames = statePath(context, { name: RENAMES_FILE });
  none.watched.push([renames, stampOf(renames)]);
  const source = hashText(JSON.stringify([none.watched, excludedFolders(context, settings)]));
  const look = (): OpenExamples | undefined => {
    const { open, ...shelf } = openShelf<IndexedExample>(context, EXAMPLES_SHELF);
    const segments = open.map(({ segment }) => segment);
    const close = (): void => {
      for (const one of open.splice(0)) one.close();
    };
    return shelf.isWhole && shelf.source === source ? { ...none, segments, close } : void close();
  };
  const make = (): OpenExamples => {
    const additions = exampleAdditions(library, underEveryName(context, listLearned(context)));
    if (isWritable(context)) writeShelf(context, EXAMPLES_SHELF, { segments: [], source }, additions);
    return look() ?? { ...none, segments: indexInMemory(additions) };
  };
  try {
    return look() ?? (isWritable(context) ? await withLock(lockPath(context, 'index-learned'), make) : make());
  } catch (error) {
    return { ...none, diagnostics: [diagnose(file, error)] };
  }
}
