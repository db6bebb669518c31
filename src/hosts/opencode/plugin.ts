import { HOOK_TIMEOUT_SECONDS, type Hook } from '../wiring.js';

/** OpenCode has no command hooks, so this module, which it loads, calls our hook as Claude Code would. */
export function pluginText({ program, args, events }: Hook): string {
  return `// Written by \`skillwright connect\`, and removed by \`skillwright disconnect\`.
import { execFile } from 'node:child_process';

const PROGRAM = ${JSON.stringify(program)};
const ARGUMENTS = ${JSON.stringify(args)};
const EVENTS = ${JSON.stringify(events)};
const STARTS = { 'session.created': 'startup', 'session.compacted': 'compact' };

/** The hook's answer. Whatever goes wrong, the conversation goes on without one. */
function callHook(payload) {
  if (!EVENTS.includes(payload.hook_event_name)) return undefined;
  return new Promise((resolve) => {
    const shell = PROGRAM.endsWith('.cmd');
    const options = { shell, timeout: ${HOOK_TIMEOUT_SECONDS * 1000}, windowsHide: true };
    const child = execFile(shell ? \`"\${PROGRAM}"\` : PROGRAM, ARGUMENTS, options, (_, output) => resolve(output));
    child.stdin.on('error', () => undefined).end(JSON.stringify(payload));
  })
    .then((output) => JSON.parse(output).hookSpecificOutput)
    .catch(() => undefined);
}

export const Skillwright = async ({ directory: cwd }) => ({
  event: async ({ event: { type, properties } }) => {
    if (!STARTS[type]) return;
    const session = properties.sessionID ?? properties.info?.id;
    await callHook({ hook_event_name: 'SessionStart', session_id: session, cwd, source: STARTS[type] });
  },
  'chat.message': async ({ sessionID }, { message, parts }) => {
    const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
    if (typed.length === 0) return;
    const prompt = typed.map((part) => part.text).join('\\n');
    const answer = await callHook({ hook_event_name: 'UserPromptSubmit', session_id: sessionID, cwd, prompt });
    const text = answer?.additionalContext;
    // Parts are ordered by their ids.
    const id = \`\${parts.at(-1).id}s\`;
    if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
  },
});
`;
}
