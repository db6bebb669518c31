/** In the order in which they are shown. */
export const EDGE_KINDS = ['prerequisite', 'chains_to', 'enhances', 'conflicts', 'alternative', 'co_anchor'] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** `from` is a prerequisite of `to`, chains to it or enhances it. The other kinds have no direction. */
export interface Edge<End = string> {
  from: End;
  to: End;
  kind: EdgeKind;
  reason: string;
  /** From 0 to 1; 1 is for what an author declared. */
  weight: number;
}

/** An edge between two positions in the list of skills. */
export type Link = Edge<number>;

/** The weights of what frontmatter declares, what a sentence says, and what two descriptions make evident. */
export const DECLARED = 1;
export const WRITTEN = 0.8;
export const EVIDENT = 0.3;

/** Whether the edge says that two skills belong to one piece of work. */
export function isStructural({ kind }: Edge<unknown>): boolean {
  return kind !== 'alternative' && kind !== 'conflicts';
}

export function isDirected({ kind }: Edge<unknown>): boolean {
  return kind === 'prerequisite' || kind === 'chains_to' || kind === 'enhances';
}
