import { type Answer, GATE_OPENING } from '../hosts/dialects.js';
import { toolNameIn } from '../hosts/mcp-names.js';
import type { Occasion } from './conversation.js';
import { indexOf } from './on-tool.js';

/** An agent that gives up says so at the start or the end of its reply. */
const END_LENGTH = 600;
const GIVING_UP =
  /\bI(?:(?: \w+ly| just)? (?:can(?:no|['’]| no)t|could(?:n['’]t| not)|won['’]t be able to)|(?:['’]m| am| was)(?: \w+ly)? (?:unable|not able) to| wasn['’]t able to) (?!wait|find any|see any|think of|guarantee|promise|be sure|verify|confirm|reproduce)|\bI (?:don['’]t|do not) have (?:\w+ ){0,2}(?:ability|capabilit|tool|access|way|means)|\bI have no (?:way|tool|means)|beyond my (?:\w+ )?(?:capabilit|abilit)|not something I can|我(?:\S{0,4})(?:无法|不能|没法|没办法|做不[到了]|不具备)|抱歉.{0,12}(?:无法|不能|没法)|无法完成/i;

/** Under `enforce`, an agent that gives up on a task without having searched is sent back, once. */
export async function onStop(occasion: Occasion, reply: string): Promise<Answer | undefined> {
  const { conversation, dialect } = occasion;
  const marks = conversation.activeTask?.marks;
  if (!marks || marks.includes('searched') || marks.includes('asked-to-search')) return undefined;
  if (!GIVING_UP.test(`${reply.slice(0, END_LENGTH)}\n${reply.slice(-END_LENGTH)}`)) return undefined;
  if ((await indexOf(occasion))?.snapshot.settings.gate.mode !== 'enforce') return undefined;
  conversation.note({ kind: 'asked-to-search' });
  const tool = toolNameIn(dialect.host, 'find_skills');
  return {
    refusal: `${GATE_OPENING} you say that you cannot do this, and you have not searched for a skill. Call ${tool} with {"task": "what you could not do"}. Use a skill that fits, or pass on one that it recommends. If it finds nothing, your answer stands.`,
  };
}
