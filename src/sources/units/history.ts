import { readLedger } from '../../ledger/read.js';
import type { Context } from '../../store/context.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type PortablePaths, portablePaths } from '../portable.js';

export const VERDICTS = ['adopt', 'adapt', 'reject', 'defer'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface HashedFile {
  path: string;
  sha256: string;
}

/** What shows that a unit was really taken up. */
export interface Proof {
  /** A trial of the source's idea or code. */
  poc?: HashedFile;
  /** What shows that its licence and its platform suit the skill. */
  compatibility?: HashedFile;
  /** Where it now lies in the skill. */
  implementation?: HashedFile;
  /** The name of the test whose latest receipt must have passed. */
  test?: string;
}

export interface Decision {
  verdict: Verdict;
  reason: string;
  proof: Proof;
}

/** The two events name many subjects at once. */
interface Subjects {
  /** The digest that each had, by its id. */
  subjects: Record<string, string>;
  /** Where each lay, by its id, which changes when it moves. */
  paths: Record<string, string>;
}

export const ASSESSED = 'source.assessed';
export const DECIDED = 'source.decided';

interface Subject {
  id: string;
  path: string;
  digest: string;
}

interface History {
  isAssessed: (subject: Subject) => boolean;
  /** The last decision on this very content. */
  decisionOn: (subject: Subject) => Decision | undefined;
  wasEverDecided: (subject: Subject) => boolean;
}

/** The proof with each file's path put another way. */
export function withPaths({ test, ...files }: Proof, respell: (path: string) => string): Proof {
  const parts = Object.entries(files).map(([part, file]) => [part, { ...file, path: respell(file.path) }]);
  return { ...Object.fromEntries(parts), test };
}

/** Each content has its own record, so what is said while a disk is out or a branch is switched displaces nothing. */
export function readHistory(context: Context, workspace: Workspace): History {
  const { find } = portablePaths(context, workspace);
  const [assessed, decided] = [new Set<string>(), new Set<string>()];
  const decisions = new Map<string, Decision>();
  for (const { type, data } of readLedger<Partial<Subjects> & Decision>(workspace.folder, 'source.')) {
    const { subjects = {}, paths = {}, verdict, reason, proof = {} } = data;
    const decision = { verdict, reason, proof: withPaths(proof, find) };
    for (const [id, digest] of Object.entries(subjects)) {
      for (const name of paths[id] ? [id, find(paths[id])] : [id]) {
        if (type === ASSESSED) assessed.add(`${digest} ${name}`);
        if (type !== DECIDED) continue;
        decided.add(name);
        decisions.set(`${digest} ${name}`, decision);
      }
    }
  }
  return {
    isAssessed: ({ id, path, digest }) => assessed.has(`${digest} ${path}`) || assessed.has(`${digest} ${id}`),
    decisionOn: ({ id, path, digest }) => decisions.get(`${digest} ${path}`) ?? decisions.get(`${digest} ${id}`),
    wasEverDecided: ({ id, path }) => decided.has(path) || decided.has(id),
  };
}

export function subjectsOf(items: readonly Subject[], { record }: PortablePaths): Subjects {
  return {
    subjects: Object.fromEntries(items.map(({ id, digest }) => [id, digest])),
    paths: Object.fromEntries(items.map(({ id, path }) => [id, record(path)])),
  };
}
