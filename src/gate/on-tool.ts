import { type Answer, GATE_OPENING } from '../hosts/dialects.js';
import type { Call, SkillLoad } from '../hosts/events.js';
import { workingFolderOf } from '../hosts/hook-tools.js';
import { toolNameIn } from '../hosts/mcp-names.js';
import { onceWritten, replyOf } from '../hosts/replies.js';
import { FIND_OPENING } from '../routing/catalogue/finds.js';
import type { IndexedSkill } from '../routing/index/entry.js';
import type { OpenIndex } from '../routing/index/snapshot.js';
import { labelOf } from '../routing/offer.js';
import { howToLoad, indexForTool } from '../routing/suggest.js';
import type { Context } from '../store/context.js';
import { skillsLoadedBy } from '../transcripts/loads.js';
import { isAmong, type Occasion, type Task } from './conversation.js';
import { isChanging, isDecline, isSearch } from './effects.js';
import { touchesHome } from './guard.js';
import { mayBind, skillLoaded, stillOfferable } from './identify.js';
import type { NotedSkill } from './notes.js';
import { pathOf } from './paths.js';
import { recommendOnce } from './recommend.js';

/** How many of the model's replies are turned back in a task, and how many calls in all, whoever made them. */
const MAX_DENIED = { replies: 2, calls: 12 };
const GUARDED = `${GATE_OPENING} this call would change Skillwright's own settings or state, which only the user may do. Leave them as they are, and tell the user if a change is needed.`;

/** The folder that the prompt came from counts, since an agent's shell wanders. */
function atPrompt({ context, conversation }: Occasion): Context {
  return { ...context, cwd: conversation.prompt?.folder ?? context.cwd };
}

export function indexOf(occasion: Occasion): Promise<OpenIndex | undefined> {
  return indexForTool(atPrompt(occasion), occasion.dialect);
}

function loadsOf({ context }: Occasion, call: Call): SkillLoad[] {
  return skillsLoadedBy(call, pathOf(context, workingFolderOf(call) ?? '.'));
}

/** Notes what the call shows the agent to have done. A host may tell of one call twice, before it and after. */
async function observe(occasion: Occasion, call: Call): Promise<void> {
  const { conversation, bySubagent } = occasion;
  const loads = loadsOf(occasion, call);
  const mark = (isSearch(call) && 'searched') || (isDecline(call) && 'declined');
  const index = loads.length > 0 || mark ? await indexOf(occasion) : undefined;
  if (!index) return;
  for (const skill of loads.flatMap((load) => skillLoaded(occasion, index, load) ?? [])) {
    if (!isAmong(conversation.loaded, skill)) conversation.note({ kind: 'loaded', skill, bySubagent });
  }
  const counts = mark === 'searched' || index.snapshot.settings.gate.allowDecline;
  if (mark && counts && conversation.task?.marks.includes(mark) === false) conversation.note({ kind: mark });
}

function hasPassed({ binds, matches, skills, marks }: Task): boolean {
  return (
    !binds || matches.some((match) => isAmong(skills, match)) || marks.includes('declined') || marks.includes('let-go')
  );
}

/** The matches that the agent can still be asked to load. */
function requirable(occasion: Occasion, index: OpenIndex, { matches }: Task): IndexedSkill[] {
  return stillOfferable(occasion, index, matches).filter((skill) => mayBind(atPrompt(occasion), index, skill));
}

function denialOf({ context, dialect }: Occasion, index: OpenIndex, skills: readonly IndexedSkill[]): string {
  const declining = index.snapshot.settings.gate.allowDecline
    ? `If none of them fits, call ${toolNameIn(dialect.host, 'decline_skill')} with {"reason": "why not"}, and then repeat this call.`
    : 'The user does not allow declining.';
  return [
    `${GATE_OPENING} a skill fits this task, and none has been loaded. Before you change anything, load one of these and follow it; then repeat this call.`,
    ...skills.map((skill) => `- ${labelOf(skill.name)}. ${howToLoad(context, index, skill, dialect)}`),
    declining,
  ].join('\n');
}

/** The calls of one reply were all made before the agent saw a denial, so they share one chance and one fate. The last is this call's. */
function isOutOfChances(replies: readonly (string | undefined)[]): boolean {
  const [denials, reply] = [replies.slice(0, -1), replies.at(-1)];
  if (denials.length >= MAX_DENIED.calls) return true;
  if (reply !== undefined && denials.includes(reply)) return false;
  return new Set(denials.map((known, place) => known ?? place)).size >= MAX_DENIED.replies;
}

async function judgeChange(occasion: Occasion, call: Call): Promise<Answer | undefined> {
  const { context, conversation, dialect, sent = {} } = occasion;
  const task = conversation.activeTask;
  const isGuarded = touchesHome(context, call);
  const index = isGuarded || (task && !hasPassed(task)) ? await indexOf(occasion) : undefined;
  if (index?.snapshot.settings.gate.mode !== 'enforce') return undefined;
  if (isGuarded) return { refusal: GUARDED };
  const skills = task ? requirable(occasion, index, task) : [];
  if (!task || !skills[0]) return undefined;
  const reply = replyOf(dialect.host, sent, call);
  const replies = [...task.denials, reply];
  if (isOutOfChances(replies) && isOutOfChances(await onceWritten(sent, replies))) {
    conversation.note({ kind: 'let-go' });
    return { notice: `Skillwright: the agent did not load ${labelOf(skills[0].name)}, and the gate has let it go on.` };
  }
  conversation.note({ kind: 'denied', reply });
  return { refusal: denialOf(occasion, index, skills) };
}

export async function beforeTool(occasion: Occasion, call: Call): Promise<Answer | undefined> {
  const answer = isChanging(occasion.dialect.host, call) ? await judgeChange(occasion, call) : undefined;
  // A load counts from here, so that a host which never reports its result cannot trap the agent.
  if (!answer?.refusal) await observe(occasion, call);
  return answer;
}

export async function afterTool(occasion: Occasion, call: Call, response: unknown): Promise<undefined> {
  await observe(occasion, call);
  if (isSearch(call) && JSON.stringify(response ?? '').includes(FIND_OPENING))
    occasion.conversation.note({ kind: 'recommended' });
}

/** A failed load is taken back. When that was the task's skill, or a script of it fails, the catalogue may have another. */
export async function afterFailure(occasion: Occasion, call: Call): Promise<Answer | undefined> {
  const { conversation } = occasion;
  const task = conversation.activeTask;
  // A script that prints a skill and then fails at something else has still loaded it.
  const loads = call.action === 'shell' ? [] : loadsOf(occasion, call);
  const runsFileOf = ({ name }: NotedSkill): boolean => call.target.includes(`/${name.slice(name.indexOf(':') + 1)}/`);
  const hasScriptFailed = call.action === 'shell' && task?.skills.some(runsFileOf);
  const index = loads.length > 0 || hasScriptFailed ? await indexOf(occasion) : undefined;
  if (!index) return undefined;
  const failed = loads.flatMap((load) => skillLoaded(occasion, index, load) ?? []);
  for (const skill of failed) conversation.note({ kind: 'load-failed', skill });
  if (!task || !(hasScriptFailed || task.matches.some((match) => isAmong(failed, match)))) return undefined;
  return { context: recommendOnce(occasion, index, task.terms.join(' ')) };
}
