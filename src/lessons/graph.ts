// The graph of lessons, and questions to it. The same ledger always gives the same answers, in the same order.
import { realPathSoFar } from '../files/folders.js';
import { rank } from '../routing/ranker/rank.js';
import { indexInMemory } from '../routing/ranker/segment-builder.js';
import { plain } from '../skill/plain.js';
import { type Context, resolvePath } from '../store/context.js';
import { oneLine } from '../text/format.js';
import { findLesson, type Lesson, lessonText, readLessons } from './lesson.js';

export interface LessonGraph {
  nodes: { id: string; kind: 'lesson' | 'skill' | 'tag' | 'error' | 'receipt'; label: string }[];
  edges: { from: string; to: string; kind: 'about' | 'tagged' | 'met' | 'verified_by' | 'builds_on' }[];
}

export interface LessonQuery {
  text?: string;
  /** Its name, or the path of its folder. */
  skill?: string;
  tag?: string;
  kind?: Lesson['kind'];
  state?: Lesson['state'];
  /** A lesson's id: only those that it touches, directly or through a skill, tag, error or receipt. */
  near?: string;
  limit?: number;
}

type Link = [
  edge: LessonGraph['edges'][number]['kind'],
  node: LessonGraph['nodes'][number]['kind'],
  label: string | undefined,
];

const keyOf = (text: string): string => plain(oneLine(text));

export function graphOfLessons(lessons: readonly Lesson[]): LessonGraph {
  const nodes = new Map<string, LessonGraph['nodes'][number]>();
  const edges = lessons.flatMap(({ id: from, summary, skill, tags, error, receipt, state, related }) => {
    nodes.set(from, { id: from, kind: 'lesson', label: summary });
    const links: Link[] = [
      ['about', 'skill', skill?.name],
      ...tags.map((tag): Link => ['tagged', 'tag', tag]),
      ['met', 'error', error],
      ['verified_by', 'receipt', state === 'verified' ? receipt?.id : undefined],
    ];
    const toThings = links.flatMap(([kind, node, label]) => {
      if (label === undefined) return [];
      const to = `${node}:${keyOf(label)}`;
      if (!nodes.has(to)) nodes.set(to, { id: to, kind: node, label });
      return [{ from, to, kind }];
    });
    return [...toThings, ...related.map((to) => ({ from, to, kind: 'builds_on' as const }))];
  });
  return { nodes: [...nodes.values()], edges };
}

function neighboursOf(lessons: readonly Lesson[], typed: string): Set<string> {
  const { id } = findLesson(lessons, typed);
  const { edges } = graphOfLessons(lessons);
  const touched = new Set([id, ...edges.filter(({ from }) => from === id).map(({ to }) => to)]);
  const near = new Set([...touched, ...edges.filter(({ to }) => touched.has(to)).map(({ from }) => from)]);
  near.delete(id);
  return near;
}

/** The skill may have gone, so the library is not asked. */
function aboutTest(context: Context, typed: string): (lesson: Lesson) => boolean {
  const folder = /[\\/]|^\.+$/.test(typed) ? realPathSoFar(resolvePath(context, typed)) : undefined;
  return ({ skill }) => (folder ? skill?.folder === folder : keyOf(skill?.name ?? '') === keyOf(typed));
}

/** The best match first where there is a text, and otherwise the newest. */
export function queryLessons(
  context: Context,
  { text, skill, tag, kind, state, near, limit = 20 }: LessonQuery,
): { lessons: Lesson[]; total: number } {
  const lessons = readLessons(context);
  const isAbout = skill === undefined ? undefined : aboutTest(context, skill);
  const neighbours = near === undefined ? undefined : neighboursOf(lessons, near);
  const fitting = lessons.filter(
    (lesson) =>
      (isAbout?.(lesson) ?? true) &&
      (tag === undefined || lesson.tags.map(keyOf).includes(keyOf(tag))) &&
      (kind ?? lesson.kind) === lesson.kind &&
      (state ?? lesson.state) === lesson.state &&
      (neighbours?.has(lesson.id) ?? true),
  );
  if (!text?.trim()) return { lessons: fitting.toReversed().slice(0, limit), total: fitting.length };
  const segments = indexInMemory(
    fitting.map((lesson) => ({
      item: lesson,
      document: { name: lesson.skill?.name ?? '', description: lessonText(lesson), tags: lesson.tags },
    })),
  );
  const idOf = ({ id }: Lesson): string => id;
  const found = rank(segments, text, { allows: () => true, identity: idOf, preference: idOf }, limit).matches.map(
    ({ item }) => item,
  );
  return { lessons: found, total: found.length };
}
