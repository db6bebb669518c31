// Which skills come near which on their own prompts. Routing all those prompts is slow, so after an edit this tells
// the few that could now show a pair of rivals.
import { keeperOf } from '../../library/kept.js';
import type { Skill } from '../../library/skill.js';
import { promptsOf } from '../../lint/score/prompts.js';
import type { OpenIndex } from '../../routing/index/snapshot.js';
import type { Context, Progress } from '../../store/context.js';
import { hashName } from '../../text/hash.js';

/** The skill that comes first, or nearly, on another's prompt. */
export interface Taker {
  rival: string;
  file: string;
  /** The rival comes first. */
  isTaken: boolean;
}

export interface OwnPrompt {
  prompt: string;
  /** The prompt is from an eval case, so the author has said whose it is. */
  isLabelled: boolean;
  /** The files of the skills that came near when it was last routed. Absent until it has been. */
  near?: string[];
  /** What its words weighed then, where that can vouch for `taker`. */
  weight?: number;
  taker?: Taker;
}

interface Neighbourhood {
  /** By the file of each skill. */
  skills: Map<string, { edition: number; prompts: OwnPrompt[] }>;
  /** How many skills have come, gone or changed since every prompt was last routed. */
  edits: number;
}

const PROMPTS_PER_SKILL = 6;
/** Each edit shifts the weights of words a little. Past this share of the skills, what was near is no guide. */
const MAX_EDITED_SHARE = 0.05;

export function ownPrompts(skill: Skill): OwnPrompt[] {
  const { wanted, triggers, ownWords } = promptsOf(skill);
  return [...wanted, ...ownWords, ...triggers]
    .slice(0, PROMPTS_PER_SKILL)
    .map((prompt) => ({ prompt, isLabelled: wanted.includes(prompt) }));
}

/** All that a ranking rests on besides the skills. */
function basisOf({ snapshot, examples = [], vectors }: OpenIndex): string {
  const learned = examples.map((segment) => [[...segment.keys()], segment.removed]);
  return hashName(JSON.stringify([snapshot.stack, snapshot.model, vectors !== undefined, learned]));
}

export class Neighbours {
  private readonly keeper;
  private readonly now: Neighbourhood = { skills: new Map(), edits: 0 };
  /** The files of the skills that came, went or changed. */
  private readonly edited = new Set<string>();

  /** `editions` has a number for each skill's file, which changes with anything in its folder. */
  constructor(context: Context, index: OpenIndex, skills: readonly Skill[], editions: ReadonlyMap<string, number>) {
    this.keeper = keeperOf<string>(context, 'neighbours', basisOf(index));
    const { skills: stored = [], edits = 0 } = JSON.parse(this.keeper.recall()?.value ?? '{}');
    const before: Neighbourhood['skills'] = new Map(stored);
    for (const skill of skills) {
      const [known, edition = 0] = [before.get(skill.path), editions.get(skill.path)];
      if (known?.edition !== edition) this.edited.add(skill.path);
      this.now.skills.set(skill.path, known?.edition === edition ? known : { edition, prompts: ownPrompts(skill) });
    }
    for (const file of before.keys()) if (!this.now.skills.has(file)) this.edited.add(file);
    const isWorn = edits + this.edited.size > MAX_EDITED_SHARE * skills.length;
    this.now.edits = isWorn ? 0 : edits + this.edited.size;
    // A skill that is switched on again changes no weight, and may take any prompt.
    const hasNewcomer = skills.some(({ path }) => !before.has(path));
    for (const prompt of [...this.now.skills.values()].flatMap(({ prompts }) => prompts)) {
      if (isWorn || prompt.near?.some((file) => this.edited.has(file))) prompt.near = undefined;
      if (hasNewcomer) prompt.weight = undefined;
    }
  }

  /** Has `route` note what comes near on each prompt where that may have changed. */
  survey(route: (file: string, prompt: OwnPrompt) => void, progress?: Progress): void {
    for (const [done, [file, { prompts }]] of [...this.now.skills].entries()) {
      progress?.('Routing their own prompts', done + 1, this.now.skills.size);
      for (const prompt of prompts) if (!prompt.near) route(file, prompt);
    }
    // An edited skill may now come near on the prompts of those that come near on its own.
    for (const file of new Set([...this.edited].flatMap((edited) => this.nearTo(edited))))
      for (const prompt of this.promptsOf(file)) route(file, prompt);
  }

  /** Those of the skill's prompts on which it could have a rival. */
  contested(file: string): OwnPrompt[] {
    const isMutual = (other: string): boolean => this.nearTo(other).includes(file);
    return this.promptsOf(file).filter(({ isLabelled, near = [] }) => isLabelled || near.some(isMutual));
  }

  keep(): void {
    this.keeper.keep({ value: JSON.stringify({ ...this.now, skills: [...this.now.skills] }), stamped: [] });
  }

  private promptsOf(file: string): OwnPrompt[] {
    return this.now.skills.get(file)?.prompts ?? [];
  }

  private nearTo(file: string): string[] {
    return this.promptsOf(file).flatMap(({ near = [] }) => near);
  }
}
