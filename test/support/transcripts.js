// Writes one conversation in each host's own format.
// A turn is `{prompt, offer?, typed?, steps}`, and a step is `{shell | skill | read | mcp, failed?, output?}`.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';

const DAY = 86_400_000;
export const daysAgo = (days) => Date.now() - days * DAY;
export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const iso = (time) => new Date(time).toISOString();
const offerText = (names) =>
  ['Skillwright suggests these skills.', ...names.map((name) => `- ${name}: "A job." Load it.`)].join('\n');
const folderOf = (name) => `/home/someone/.agents/skills/${name}`;
const fileOf = (name) => `${folderOf(name)}/SKILL.md`;
const commandOf = (step) => step.shell ?? `sed -n '1,200p' ${fileOf(step.skill ?? step.read)}`;

/** A step as `[tool, input]`, given a host's names for its shell, skill, read and MCP tools and their inputs. */
function callOf(step, { shell, skill, read, mcp }) {
  if (step.shell) return [shell, { command: step.shell }];
  if (step.skill) return [skill[0], { [skill[1]]: step.skill }];
  return step.read ? [read[0], { [read[1]]: fileOf(step.read) }] : [`${mcp}load_skill`, { skill: step.mcp }];
}
const CLAUDE = { shell: 'Bash', skill: ['Skill', 'skill'], read: ['Read', 'file_path'], mcp: 'mcp__skillwright__' };
const GEMINI = {
  shell: 'run_shell_command',
  skill: ['activate_skill', 'name'],
  read: ['read_file', 'file_path'],
  mcp: 'mcp_skillwright_',
};
const OPENCODE = { shell: 'bash', skill: ['skill', 'name'], read: ['read', 'filePath'], mcp: 'skillwright_' };
const HERMES = {
  shell: 'terminal',
  skill: ['skill_view', 'name'],
  read: ['read_file', 'path'],
  mcp: 'mcp_skillwright_',
};

export function claudeRecords({ turns, id, project, tick }) {
  const records = [{ type: 'queue-operation', operation: 'enqueue', sessionId: id }];
  const add = (fields) =>
    records.push({
      isSidechain: false,
      ...fields,
      uuid: randomUUID(),
      timestamp: iso(tick()),
      cwd: project,
      sessionId: id,
    });
  const user = (content, more) => add({ type: 'user', message: { role: 'user', content }, ...more });
  const usage = { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 2 };
  const assistant = (block, response) =>
    add({ message: { id: response, role: 'assistant', content: [block], usage }, type: 'assistant' });
  const body = (name) =>
    user([{ type: 'text', text: `Base directory for this skill: ${folderOf(name)}\n\nSteps.` }], { isMeta: true });
  for (const { prompt, offer, typed, steps = [] } of turns) {
    user(typed ? `<command-name>/${typed}</command-name>\n<command-args>${prompt}</command-args>` : prompt);
    if (typed) body(typed);
    if (offer)
      add({ attachment: { type: 'hook_additional_context', content: [offerText(offer)] }, type: 'attachment' });
    for (const step of steps) {
      const [[name, input], call] = [callOf(step, CLAUDE), randomUUID()];
      assistant({ type: 'thinking', thinking: 'Private reasoning.' }, call);
      assistant({ type: 'tool_use', id: call, name, input }, call);
      records.push({ type: 'call-started', sessionId: id, name, input });
      user([
        { type: 'tool_result', tool_use_id: call, content: step.output ?? 'Output.', is_error: step.failed === true },
      ]);
      if (step.skill && !step.failed) body(step.skill);
    }
    assistant({ type: 'text', text: 'Done.' }, randomUUID());
  }
  return records;
}

export function codexRecords({ turns, id, project, tick, header }, isOlder) {
  const records = [];
  const add = (type, payload) =>
    records.push({ timestamp: iso(tick()), ordinal: isOlder ? undefined : records.length, type, payload });
  const item = (fields) => add('event_msg', { type: 'item_completed', item: { id: randomUUID(), ...fields } });
  const message = (role, text) =>
    add('response_item', { type: 'message', role, content: [{ type: 'input_text', text }] });
  add('session_meta', { id, cwd: project, history_mode: isOlder ? undefined : 'paginated', ...header });
  message('developer', `Skills: ${fileOf('only-listed')}`);
  for (const { prompt, offer, typed, steps = [] } of turns) {
    add('event_msg', { type: 'task_started', turn_id: randomUUID() });
    message('user', prompt);
    if (isOlder) add('event_msg', { type: 'user_message', message: prompt });
    else item({ type: 'UserMessage', content: [{ type: 'text', text: prompt }] });
    if (typed) message('user', `<skill>\n<name>${typed}</name>\n<path>${fileOf(typed)}</path>\nSteps.</skill>`);
    if (offer) message('developer', offerText(offer));
    for (const step of steps) {
      const [call_id, exit_code] = [randomUUID(), Number(step.failed === true)];
      const input = step.mcp ? { skill: step.mcp } : { cmd: commandOf(step) };
      const tool = step.mcp ? { name: 'load_skill', namespace: 'mcp__skillwright__' } : { name: 'exec_command' };
      add('response_item', { type: 'function_call', ...tool, arguments: JSON.stringify(input), call_id });
      const result = { isError: step.failed };
      if (isOlder && step.mcp) add('event_msg', { type: 'mcp_tool_call_end', call_id, result: { Ok: result } });
      else if (step.mcp)
        item({ type: 'McpToolCall', server: 'skillwright', tool: 'load_skill', arguments: input, result });
      else if (!isOlder)
        item({
          type: 'CommandExecution',
          command: ['bash', '-lc', input.cmd],
          exit_code,
          aggregated_output: step.output,
        });
      const status = step.mcp ? '' : `Process exited with code ${exit_code}\n`;
      add('response_item', { type: 'function_call_output', call_id, output: `${status}Output:\n${step.output ?? ''}` });
    }
    if (isOlder) add('event_msg', { type: 'agent_message', message: 'Done.' });
    else item({ type: 'AgentMessage', content: [{ type: 'Text', text: 'Done.' }] });
  }
  return records;
}

function geminiRecords({ turns, id, tick }) {
  const records = [{ sessionId: id, projectHash: 'abc', startTime: iso(tick()), kind: 'main' }];
  const message = (type, content) => ({ id: randomUUID(), timestamp: iso(tick()), type, content });
  records.push(message('user', [{ text: '<session_context>Facts.</session_context>' }]));
  for (const { prompt, offer, steps = [] } of turns) {
    records.push(
      message('user', [
        { text: prompt },
        ...(offer ? [{ text: `<hook_context>${offerText(offer)}</hook_context>` }] : []),
      ]),
    );
    for (const step of steps) {
      const [[name, args], base] = [callOf(step, GEMINI), message('gemini', '')];
      const call = { id: randomUUID(), name, args };
      const result = [
        { functionResponse: { response: { output: `${step.output ?? ''}\n${step.failed ? 'Exit Code: 2' : ''}` } } },
      ];
      const done = {
        ...base,
        toolCalls: [{ ...call, status: step.failed && !step.shell ? 'error' : 'success', result }],
      };
      records.push(
        base,
        { ...base, toolCalls: [{ ...call, status: 'scheduled' }] },
        done,
        done,
        message('user', result),
        { $set: {} },
      );
    }
    records.push(message('gemini', 'Done.'));
  }
  return records;
}

function workbuddyRecords({ turns, id, project, tick }) {
  const row = (fields) => ({ id: randomUUID(), timestamp: tick(), sessionId: id, cwd: project, ...fields });
  return turns.flatMap(({ prompt, steps = [] }) => [
    row({
      type: 'message',
      role: 'user',
      content: [{ text: `<system-reminder>Facts.</system-reminder><user_query>${prompt}</user_query>` }],
    }),
    row({ type: 'reasoning' }),
    ...steps.flatMap((step) => {
      const [[name, input], callId] = [callOf(step, CLAUDE), randomUUID()];
      const call = row({ type: 'function_call', name, callId, arguments: JSON.stringify(input) });
      return [call, row({ type: 'function_call_result', callId, status: step.failed ? 'incomplete' : 'completed' })];
    }),
    row({ type: 'message', role: 'assistant', content: [{ text: 'Done.' }] }),
  ]);
}

function inDatabase(file, schema, fill) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const database = new DatabaseSync(file);
  database.exec(
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; ${schema.map((table) => `CREATE TABLE IF NOT EXISTS ${table}`).join(';')}`,
  );
  fill((table, ...values) => database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(...values));
  database.close();
  return file;
}

function writeOpenCode(user, { turns, id, project, tick, title = 'A title' }) {
  const schema = [
    'session (id, parent_id, directory, title, time_created, time_updated)',
    'message (id, session_id, time_created, data)',
    'part (id, message_id, session_id, time_updated, data)',
  ];
  return inDatabase(user.path('~/.local/share/opencode/opencode.db'), schema, (insert) => {
    insert('session', id, null, project, title, Date.now(), Date.now());
    const message = (role, parts) => {
      const [own, created] = [randomUUID(), tick()];
      insert('message', own, id, created, JSON.stringify({ role, time: { created } }));
      for (const [place, part] of parts.entries())
        insert('part', `${own}${place}`, own, id, created, JSON.stringify(part));
    };
    for (const { prompt, offer, typed, steps = [] } of turns) {
      const body = `Steps.\n\nBase directory for this skill: ${folderOf(typed)}\nPaths are relative to this base directory.\n\n`;
      const added = offer ? [{ type: 'text', text: offerText(offer), synthetic: true }] : [];
      message('user', [{ type: 'text', text: typed ? body + prompt : `"${prompt}"` }, ...added]);
      for (const step of steps) {
        const [tool, input] = callOf(step, OPENCODE);
        const state = {
          status: step.failed && !step.shell ? 'error' : 'completed',
          input,
          metadata: { exit: Number(step.failed === true) },
        };
        message('assistant', [{ type: 'tool', tool, callID: 'call', state }]);
      }
      message('assistant', [{ type: 'text', text: 'Done.' }]);
    }
  });
}

function writeHermes(user, { turns, id, project, tick }) {
  const schema = [
    'sessions (id, source, parent_session_id, started_at, cwd)',
    'messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp, active)',
  ];
  return inDatabase(user.path('~/.hermes/state.db'), schema, (insert) => {
    insert('sessions', id, 'cli', null, tick() / 1000, project);
    const rows = turns.flatMap(({ prompt, typed, steps = [] }) => [
      ['user', typed ? `[IMPORTANT: The user has invoked the "${typed}" skill.]\nSteps.` : prompt, null, null],
      ...steps.flatMap((step) => {
        const [[name, input], call] = [callOf(step, HERMES), randomUUID()];
        const calls = JSON.stringify([{ id: call, function: { name, arguments: JSON.stringify(input) } }]);
        return [
          ['assistant', '', calls, null],
          ['tool', JSON.stringify({ success: !step.failed }), null, call],
        ];
      }),
      ['assistant', 'Done.', null, null],
    ]);
    // Compaction retires every row and repeats it.
    for (const active of [0, 1]) for (const row of rows) insert('messages', null, id, ...row, tick() / 1000, active);
  });
}

const rollout = (id) => `~/.codex/sessions/2027/01/02/rollout-${id}.jsonl`;
const WRITERS = {
  claude: (user, talk) => user.write(`~/.claude/projects/one/${talk.id}.jsonl`, jsonLines(claudeRecords(talk))),
  codex: (user, talk) => user.write(rollout(talk.id), jsonLines(codexRecords(talk, false))),
  'older codex': (user, talk) => user.write(rollout(talk.id), jsonLines(codexRecords(talk, true))),
  gemini(user, talk) {
    const folder = `~/.gemini/tmp/${path.basename(talk.project)}`;
    user.write(`${folder}/.project_root`, talk.project);
    return user.write(`${folder}/chats/session-${talk.id}.jsonl`, jsonLines(geminiRecords(talk)));
  },
  opencode: writeOpenCode,
  hermes: writeHermes,
  workbuddy: (user, talk) =>
    user.write(`~/.workbuddy/projects/one/${talk.id}.jsonl`, jsonLines(workbuddyRecords(talk))),
};
export const DIALECTS = Object.keys(WRITERS);

const yesterday = { time: daysAgo(1) };

/**
 * What the functions above take: the turns, with an id, a project and a clock that begins at `at`.
 * Conversations with no `at` share one clock, so that they follow each other however quickly they are written.
 */
export function conversation(turns, { at, project = '/work/shop', ...more } = {}) {
  const clock = at === undefined ? yesterday : { time: at };
  return { turns, id: randomUUID(), project, tick: () => ++clock.time, ...more };
}

/** Writes a conversation where that host keeps it, and returns the file. */
export function converse(user, dialect, turns, options) {
  return WRITERS[dialect](user, conversation(turns, options));
}

/** A turn in which the agent loads a skill. */
export const using = (skill, ...steps) => ({ prompt: 'Do the job.', steps: [{ skill }, ...steps] });
export const CHAT = { prompt: 'Hello.' };
