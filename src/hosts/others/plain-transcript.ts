// Our own import format, for any other agent. docs/usage.md describes it.
import { hashName } from '../../text/hash.js';
import { ROUTES } from '../events.js';
import { HOST_IDS } from '../host.js';
import { amount, callOf, type Fields, type ToolTable, text, timeOf } from '../records.js';
import type { Entry, TranscriptFormat } from '../transcript.js';

const TOOLS: ToolTable = { shell: ['shell', 'command'], read: ['read', 'path'], write: ['write', 'path'] };

const word = (value: unknown): string => text(value).trim().toLowerCase();

function entriesOf(record: Fields): Entry[] | undefined {
  const type = word(record.type);
  if (type === 'prompt' || type === 'reply') return [{ kind: type, text: text(record.text) }];
  if (type === 'offer') return [{ kind: 'offer', skills: [record.skills].flat().map(text) }];
  if (type === 'use' && text(record.skill)) {
    return [
      { kind: 'use', skill: text(record.skill), route: ROUTES.find((route) => route === word(record.route)) ?? 'tool' },
    ];
  }
  if (type === 'tokens') {
    return [
      { kind: 'tokens', input: amount(record.input), cached: amount(record.cached), output: amount(record.output) },
    ];
  }
  if (type !== 'call') return undefined;
  return [
    { kind: 'call', callId: 'call', ...callOf(TOOLS, text(record.tool), record.input) },
    { kind: 'result', callId: 'call', outcome: record.failed === true ? 'failed' : 'ok', output: text(record.output) },
  ];
}

export const plainTranscripts: TranscriptFormat = {
  host: 'other',
  locations: () => [],
  recognises: (record) => 'time' in record && entriesOf(record) !== undefined,
  decode(record) {
    const [at, entries] = [timeOf(record.time), entriesOf(record)];
    if (!at || !entries) return undefined;
    const id = String(record.conversation ?? 'import');
    const host = HOST_IDS.find((known) => known === word(record.host));
    const conversation: Entry = { kind: 'conversation', id, project: text(record.project), host };
    return {
      id: `${id} ${at} ${hashName(JSON.stringify([record.id, entries]))}`,
      at,
      entries: [conversation, ...entries],
    };
  },
};
