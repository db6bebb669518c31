import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../store/context.js';
import type { Database } from '../../store/sqlite.js';
import { hashName } from '../../text/hash.js';
import {
  amount,
  callOf,
  contentText,
  type Fields,
  fields,
  listOfFields,
  type ToolTable,
  text,
  timeOf,
  unwrapJson,
} from '../records.js';
import type { Entry, TranscriptFormat } from '../transcript.js';
import { hermes } from './hosts.js';

const TOOLS: ToolTable = {
  terminal: ['shell', 'command'],
  read_file: ['read', 'path'],
  write_file: ['write', 'path'],
  patch: ['write', 'path'],
  skill_view: ['skill', 'name'],
};
const INVOKED =
  /^\[(?:IMPORTANT|SYSTEM): The user (?:has invoked|launched this CLI session with) the "([^"\n]+)" skill/gm;
/** Several skills typed at once, or a bundle of them, are named in a line of their own. */
const BUNDLED =
  /^\[IMPORTANT: The user has invoked the "[^"\n]+" (?:stacked )?skill bundle,[\s\S]{0,1000}?^Skills loaded: (.+)/m;
const OWN_WORDS =
  /instruction alongside the skill invocation:(.*?)(?:\n\n\[Runtime note:|$)|\nUser instruction:(.*?)(?:\n\n\[|$)/s;
const NOT_TYPED = /^\[(?:IMPORTANT|SYSTEM|System|CONTEXT|ASYNC)\b/;

/** UNION, not UNION ALL, so that a loop of parents ends. */
const ROOT = `WITH RECURSIVE line(id, parent) AS (SELECT id, parent_session_id FROM sessions WHERE id = ?
  UNION SELECT sessions.id, parent_session_id FROM sessions JOIN line ON sessions.id = line.parent)
  SELECT id FROM line`;

/** Its home and each of its profiles, which have their own transcripts and jobs. */
export function hermesRoots(context: Context): string[] {
  const profiles = path.join(hermes.home(context), 'profiles');
  const names = fs.existsSync(profiles) ? fs.readdirSync(profiles) : [];
  return [hermes.home(context), ...names.map((name) => path.join(profiles, name))];
}

/** The session, then its messages without the repeats that compaction leaves, each with a `key` that its copies share. */
function* records(database: Database, id: string): Generator<Fields> {
  const session = database.prepare('SELECT * FROM sessions WHERE id = ?').get(id);
  yield { session };
  const root = database.prepare(ROOT).all(id).at(-1)?.id;
  const retired = new Map<string, number>();
  for (const row of database.prepare('SELECT * FROM messages WHERE session_id = ? ORDER BY id').iterate(id)) {
    const content = hashName(JSON.stringify([row.role, row.content, row.tool_calls, row.tool_call_id]));
    const copies = retired.get(content) ?? 0;
    if (row.active === 0) retired.set(content, copies + 1);
    else if (copies > 0) {
      retired.set(content, copies - 1);
      continue;
    }
    yield { ...row, key: `${root} ${content} ${row.tool_calls ? '' : row.timestamp}` };
  }
}

function readSession(session: Fields): Entry[] {
  const [id, original] = [text(session.id), text(session.parent_session_id)];
  const parent = original
    ? ({ id: original, link: session.source === 'subagent' ? 'subagent' : 'fork' } as const)
    : undefined;
  const job = session.source === 'cron' ? id.replace(/^cron_|_\d{8}_\d{6}$/g, '') : undefined;
  const cached = amount(session.cache_read_tokens);
  return [
    { kind: 'conversation', id, project: text(session.cwd), parent, job, headless: job !== undefined },
    { kind: 'tokens', input: amount(session.input_tokens) + cached, cached, output: amount(session.output_tokens) },
  ];
}

function readUser(written: string, isSubagent: boolean | undefined): Entry[] {
  const skills =
    BUNDLED.exec(written)?.[1]?.split(', ') ?? [...written.matchAll(INVOKED)].map(([, skill = '']) => skill);
  const uses = skills.map((skill): Entry => ({ kind: 'use', skill, route: 'typed' }));
  if (isSubagent || (skills.length === 0 && NOT_TYPED.test(written))) return uses;
  const typed = skills.length > 0 ? `/${skills[0]}${OWN_WORDS.exec(written)?.slice(1).join('') ?? ''}` : written;
  return [{ kind: 'prompt', text: typed }, ...uses];
}

function readAssistant(row: Fields): Entry[] {
  const calls = listOfFields(unwrapJson(row.tool_calls)).map((record): Entry => {
    const { name, arguments: given } = fields(record.function);
    const call = callOf(TOOLS, text(name), unwrapJson(given));
    // With a file's path, the skill tool reads a part of a skill that is already loaded.
    const readsPart = call.action === 'skill' && fields(call.input).file_path;
    return { kind: 'call', callId: text(record.id), ...call, ...(readsPart ? { action: 'other' } : {}) };
  });
  return [{ kind: 'reply', text: contentText(row.content) }, ...calls];
}

function readResult(row: Fields): Entry[] {
  const { success, error, exit_code } = fields(unwrapJson(row.content));
  const outcome = success === false || error || amount(exit_code) !== 0 ? 'failed' : 'ok';
  return [{ kind: 'result', callId: text(row.tool_call_id), outcome, output: text(row.content) }];
}

export const hermesTranscripts: TranscriptFormat<{ isSubagent: boolean }> = {
  host: 'hermes',
  locations: (context) => hermesRoots(context).map((root) => path.join(root, 'state.db')),
  decode(record, memory) {
    if (record.session) {
      const session = fields(record.session);
      memory.isSubagent = session.source === 'subagent';
      return { id: text(session.id), at: timeOf(session.started_at), entries: readSession(session) };
    }
    const stamp = { id: text(record.key), at: timeOf(record.timestamp) };
    if (record.role === 'user') return { ...stamp, entries: readUser(contentText(record.content), memory.isSubagent) };
    if (record.role === 'assistant') return { ...stamp, entries: readAssistant(record) };
    if (record.role === 'tool') return { ...stamp, entries: readResult(record) };
    return record.role === 'system' || record.role === 'session_meta' ? { ...stamp, entries: [] } : undefined;
  },
  database: {
    tables: ['sessions', 'messages'],
    conversations: (database) =>
      database
        .prepare(`SELECT sessions.id, count(*) || ' ' || max(messages.id) AS mark FROM sessions
          JOIN messages ON messages.session_id = sessions.id GROUP BY sessions.id ORDER BY started_at`)
        .all(),
    records,
  },
};
