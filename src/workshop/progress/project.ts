// The files that are made from the ledger, and the check that they still are what it says.
import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../../changes/content.js';
import { replaceFile } from '../../files/replace.js';
import { checkLedger } from '../../ledger/read.js';
import { refuseNewer } from '../../store/state.js';
import { PROGRESS_FILE, type Workspace } from '../../workspace/workspace.js';
import { State } from '../state.js';
import { handoffOf, handoffText, listsOf, placed } from './handoff.js';

const HANDOFFS = 'handoffs';
const VERSION = 1;
const HANDOFF_NAME = /^(\d+)\.v(\d+)\.md$/;

/** Texts by their paths from the workspace. */
type Projections = Map<string, string>;

export interface ProjectionProblem {
  file: string;
  problem: string;
}

const asText = (text: string): string => text.replace(/[\\`*_[\]<>|]/g, '\\$&');

function handoffFiles(state: State): Projections {
  const { handoff, overflowText } = handoffOf(state);
  const next = placed(handoff.next, { skill: state.standing?.name ?? 'SKILL', workspace: 'WORKSPACE' });
  const name = `${HANDOFFS}/${String(state.sequence).padStart(8, '0')}.v${VERSION}.md`;
  const files = new Map([[name, `${handoffText({ ...handoff, next }).replace(/^/gm, '    ')}\n`]]);
  return handoff.overflow && overflowText ? files.set(handoff.overflow.path, overflowText) : files;
}

function progressText(state: State, handoff: string): string {
  const statuses = new Map(
    Object.entries(state.audit?.ids ?? {}).flatMap(([status, ids]) => ids.map((id) => [id, status])),
  );
  const rows = Array.from(state.requirements.values(), ({ id, priority, text, request, waiver }) => {
    const status = waiver ? `waived: ${waiver.reason}` : (statuses.get(id) ?? 'missing');
    return `| ${[id, priority, status, request ? '(a past request)' : text].map(asText).join(' | ')} |`;
  });
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`## ${title}`, '', ...lines, ''] : [];
  const bullets = (texts: readonly string[]): string[] => texts.map((text) => `- ${asText(text)}`);
  return [
    `# Progress of ${asText(state.standing?.name ?? 'the skill')}`,
    '',
    'This is made from the ledger, and edits are lost. Add a note with `skillwright progress record`.',
    '',
    handoff,
    ...section(
      'Requirements',
      rows.length > 0 ? ['| Id | Priority | Status | Text |', '|---|---|---|---|', ...rows] : [],
    ),
    ...section('Blockers', bullets(listsOf(state).blockers)),
    ...section('Notes', bullets(state.done)),
  ].join('\n');
}

function currentFiles(state: State): Projections {
  const files = handoffFiles(state);
  const [handoff = ''] = files.values();
  return files.set(PROGRESS_FILE, progressText(state, handoff));
}

function problemWith({ folder }: Workspace, file: string, text: string): string | undefined {
  const entry = entryAt(path.join(folder, file));
  if (!entry) return 'is missing';
  const bytes = Buffer.from(text);
  const isSame =
    entry.isFile() && entry.size === bytes.length && bytes.equals(fs.readFileSync(path.join(folder, file)));
  return isSame ? undefined : 'differs from what the ledger says';
}

function write(workspace: Workspace, files: Projections): string[] {
  const due = [...files].filter(([file, text]) => problemWith(workspace, file, text));
  for (const [file, text] of due) replaceFile(path.join(workspace.folder, file), [text]);
  return due.map(([file]) => file);
}

/** Brings PROGRESS.md and the present handoff up to date. */
export function projectCurrent(workspace: Workspace, state: State): void {
  if (state.sequence > 0) write(workspace, currentFiles(state));
}

/** Replays the ledger, and makes each handoff that lies in the workspace from the events up to it. */
function rebuild({ folder }: Workspace): { files: Projections; problems: ProjectionProblem[] } {
  const names = entryAt(path.join(folder, HANDOFFS))?.isDirectory() ? fs.readdirSync(path.join(folder, HANDOFFS)) : [];
  const points = new Set<number>();
  for (const name of names) {
    const [, sequence, version] = HANDOFF_NAME.exec(name) ?? [];
    refuseNewer(path.join(folder, HANDOFFS, name), Number(version ?? VERSION), VERSION);
    points.add(Number(sequence));
  }
  const state = new State();
  const made: [string, string][] = [];
  const { problem } = checkLedger(folder, (event) => {
    if (state.sequence > 0 && points.has(state.sequence)) made.push(...handoffFiles(state));
    state.apply(event);
  });
  if (problem)
    return { files: new Map(), problems: [{ file: 'ledger.jsonl', problem: `is damaged. ${problem.message}` }] };
  const files = new Map([...made, ...(state.sequence > 0 ? currentFiles(state) : [])]);
  const strangers = names
    .map((name) => `${HANDOFFS}/${name}`)
    .filter((file) => /\.(?:md|json)$/.test(file) && !files.has(file));
  return {
    files,
    problems: strangers.map((file) => ({ file, problem: 'comes from no event of this ledger; delete it' })),
  };
}

/** Checks the ledger's chain, and compares every projection with it byte for byte. It writes nothing. */
export function verifyProjections(workspace: Workspace): {
  ok: boolean;
  checked: number;
  problems: ProjectionProblem[];
} {
  const { files, problems } = rebuild(workspace);
  for (const [file, text] of files) {
    const problem = problemWith(workspace, file, text);
    if (problem) problems.push({ file, problem });
  }
  return { ok: problems.length === 0, checked: files.size, problems };
}

/** Restores whatever projection is missing or was edited, and says which. */
export function projectAll(workspace: Workspace): string[] {
  return write(workspace, rebuild(workspace).files);
}
