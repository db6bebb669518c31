import { isUnchanged, MISSING } from '../files/stamp.js';
import type { Skill } from '../library/skill.js';
import { readDocument } from '../skill/document.js';
import type { Context } from '../store/context.js';
import { type Diagnostic, diagnose } from '../store/errors.js';
import { rounded } from '../text/tally.js';
import { additionOf } from './index/additions.js';
import { type IndexedSkill, nameLabel, pathLabel, TROUBLE_LABEL } from './index/entry.js';
import { isAsIndexed } from './index/open.js';
import { type RefreshedIndex, type RefreshOptions, refreshIndex } from './index/refresh.js';
import { itemsLabelled, liveSize } from './ranker/segment.js';
import { indexInMemory } from './ranker/segment-builder.js';
import { type RouteOptions, rankSkills } from './route.js';

export interface Match {
  id: string;
  name: string;
  path: string;
  description: string;
  score: number;
  /** Which of the task's words the skill has, and where. */
  why: string;
  /** Whether the hook would name it. */
  offered: boolean;
}

/** `words+vectors`: the model's stored vectors took part, as in the hook. `words+model`: it read the task too. */
export type Ranker = 'words' | 'words+vectors' | 'words+model';

export interface Route {
  ranker: Ranker;
  /** Whether any skill fits. */
  fire: boolean;
  /** From 0 to 1: how likely it is that one does. */
  confidence: number;
  /** Best first, and ranked even when none fits. */
  matches: Match[];
}

interface Trial {
  add?: readonly (Skill & { body?: string })[];
  /** Names. Every skill that has one is left out, however many copies are installed. */
  inPlaceOf?: readonly string[];
  /** A trial judges a skill's own text unless this is set: what was learned from a prompt would win it for any text. */
  usesLearning?: boolean;
}

/** Routes over the library as it was when the router was opened. */
export interface Router {
  /** How many skills it holds. */
  size: number;
  /** The skills and settings that could not be read. */
  diagnostics: Diagnostic[];
  route: (task: string, options?: RouteOptions) => Route;
  /** The embedding model's reading of a task, for `route`'s option `vector`. Undefined if there is none. */
  read: (task: string) => Promise<Float32Array | undefined>;
  /** A router over the same library with some skills added or left out. Nothing is stored. */
  withTrial: (trial: Trial) => Router;
  /** False once a skill has come or gone, or a setting has changed. */
  isCurrent: () => boolean;
  /** False if a skill among the latest matches has been edited or deleted since it was indexed. */
  matchesAreCurrent: () => boolean;
  /** Lets go of its files, for this router and its trials. A short-lived process need not. */
  close: () => void;
}

const DECIMALS = 3;

function routerOver(index: RefreshedIndex, diagnostics: Diagnostic[]): Router {
  const { segments, vectors } = index;
  let model = vectors && index.model;
  let matched: IndexedSkill[] = [];
  const route = (task: string, options: RouteOptions = {}): Route => {
    const { fire, confidence, matches } = rankSkills(index, task, options);
    matched = matches.map(({ item }) => item.skill);
    return {
      ranker: !vectors ? 'words' : options.vector ? 'words+model' : 'words+vectors',
      fire,
      confidence: rounded(confidence, DECIMALS),
      matches: matches.map(({ item: { skill }, score, why, offered }) => {
        const { id, name, path, description } = skill;
        return { id, name, path, description, score: rounded(score, DECIMALS), why: why(), offered };
      }),
    };
  };
  const read = async (task: string): Promise<Float32Array | undefined> => {
    if (!model) return undefined;
    const { folder } = model;
    try {
      const { openEncoder } = await import('./meaning/encoder.js');
      const encoder = await openEncoder(model);
      return encoder.canRead(task) ? (await encoder.encode([task]))[0] : undefined;
    } catch (error) {
      model = undefined;
      return void diagnostics.push(diagnose(folder, error));
    }
  };
  return {
    size: liveSize(segments),
    diagnostics,
    close: index.close,
    isCurrent: () => isUnchanged(index.snapshot.watched),
    matchesAreCurrent: () => matched.every(isAsIndexed),
    route,
    read,
    withTrial({ add = [], inPlaceOf = [], usesLearning = false }) {
      const kept = segments.map((segment) => {
        // The label is also that of a skill which only a host calls so.
        const named = (name: string): number[] =>
          segment.labelled(nameLabel(name)).filter((document) => segment.record(document)[0].skill?.name === name);
        return segment.without([
          ...inPlaceOf.flatMap(named),
          ...add.flatMap(({ path }) => segment.labelled(pathLabel(path))),
        ]);
      });
      const added = indexInMemory(
        add.map(({ body, ...skill }) => additionOf(skill, body ?? readDocument(skill.path).body, [MISSING, MISSING])),
      );
      const examples = usesLearning ? index.examples : [];
      return routerOver({ ...index, segments: [...kept, ...added], examples }, diagnostics);
    },
  };
}

export function routerFrom(index: RefreshedIndex): Router {
  const unread = itemsLabelled(index.segments, TROUBLE_LABEL).flatMap(({ diagnostics }) => diagnostics ?? []);
  return routerOver(index, [...index.diagnostics, ...unread]);
}

/** Opens the router for the context's library, first building or updating the index as far as that is needed. */
export async function openRouter(context: Context, options: RefreshOptions = {}): Promise<Router> {
  return routerFrom(await refreshIndex(context, options));
}
