import fs from 'node:fs';
import path from 'node:path';
import { isWithin } from '../../files/recorded.js';
import { type Memory, memoryOf } from '../../gate/memory.js';
import { allNotesFiles, type Note, notesFile, readNotes } from '../../gate/notes.js';
import { listRulings } from '../../gate/rulings.js';
import type { Origin } from '../../hosts/events.js';
import { loadLibrary } from '../../library/library.js';
import { installedTest } from '../../routing/catalogue/installed.js';
import { refreshIndex } from '../../routing/index/refresh.js';
import { type Graph, graphOf } from '../../routing/map/graph.js';
import type { Context, Progress } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { isoTime } from '../../text/time.js';
import { readHistory } from '../../transcripts/history.js';
import { parsePeriod } from '../../transcripts/period.js';
import { projectsToReport, type UsageFilter } from '../usage/filter.js';
import { SkillDirectory } from '../usage/identify.js';
import { hasOwnSkill } from '../usage/reach.js';
import { impartialRanker } from './ranking.js';
import { type Rates, ratesByWeek, ratesOf } from './rates.js';
import { check, type Finding, STEPS, type Step, type World } from './steps.js';
import { ancestry, type Work, workIn } from './work.js';

export interface AuditOptions extends UsageFilter {
  /** A file or folder to audit, in place of all the hosts' transcripts. */
  transcript?: string;
  steps?: readonly Step[];
  /** What the evidence leaves open fails. */
  strict?: boolean;
  progress?: Progress;
}

export interface AuditedTask {
  /** ISO 8601. */
  at: string;
  host: Origin;
  project: string;
  conversation: string;
  prompt: string;
  ok: boolean;
  steps: Partial<Record<Step, Finding>>;
}

export interface Audit {
  ok: boolean;
  /** Oldest first. */
  tasks: AuditedTask[];
  rates: Rates;
  weeks: (Rates & { week: string })[];
  /** What the hook did in the conversations whose notes it still has. */
  gate: { denied: number; declined: number; letGo: number; corrected: number };
  diagnostics: Diagnostic[];
}

const notesOf = (context: Context, { conversation: { host, id } }: Work): string => notesFile(context, host, id);

function worldOf(context: Context): World {
  const library = loadLibrary(context);
  const memories = new Map<string, Memory>();
  let graph: Graph | undefined;
  let test: ReturnType<typeof installedTest> | undefined;
  return {
    directory: new SkillDirectory(context, library.skills),
    graph: () => (graph ??= graphOf(context, library)),
    isInstalled(name) {
      test ??= installedTest(context, library);
      return test({ name });
    },
    isProjectSkill: ({ conversation }, name) => hasOwnSkill(context, conversation.project, name),
    wasHooked: (work) =>
      [...ancestry(work)].some(({ offered }) => offered.length > 0) || fs.existsSync(notesOf(context, work)),
    memoryOf({ conversation: { host, project }, at }) {
      const key = `${host} ${project} ${new Date(at).toDateString()}`;
      const cwd = path.isAbsolute(project) ? project : context.cwd;
      const memory = memories.get(key) ?? memoryOf({ ...context, cwd, now: () => at }, host);
      memories.set(key, memory);
      return memory;
    },
  };
}

function auditOne(work: Work, world: World, { steps = STEPS, strict }: AuditOptions): AuditedTask {
  const findings = STEPS.filter((step) => steps.includes(step)).map((step): [Step, Finding] => {
    const finding = check(step, work, world);
    return [step, strict && finding.status === 'warn' ? { ...finding, status: 'fail' } : finding];
  });
  const { host, project, id } = work.conversation;
  const ok = findings.every(([, { status }]) => status !== 'fail');
  return {
    at: isoTime(work.at),
    host,
    project,
    conversation: id,
    prompt: work.prompt,
    ok,
    steps: Object.fromEntries(findings),
  };
}

function gateTotals(files: Iterable<string>): Audit['gate'] {
  const notes = [...files].flatMap((file) => readNotes(file));
  const times = (kind: Note['kind']): number => notes.filter((note) => note.kind === kind).length;
  return {
    denied: times('denied'),
    declined: times('declined'),
    letGo: times('let-go'),
    corrected: times('corrected'),
  };
}

/** Audits finished work by what the transcripts show, against today's library. Nothing is stored. */
export async function auditCompliance(context: Context, options: AuditOptions = {}): Promise<Audit> {
  const { transcript, host, project, progress } = options;
  const { since, until } = parsePeriod(options, context.now());
  const whence = transcript === undefined ? {} : { from: [transcript], discover: false };
  const history = readHistory(context, { ...whence, host, changedSince: since, progress });
  const index = await refreshIndex(context);
  try {
    const all = workIn(history.events, impartialRanker(context, index), listRulings(context));
    const known = [...new Set(all.map(({ conversation }) => conversation.project))];
    const projects = project === undefined ? undefined : projectsToReport(context, project, known);
    const chosen = all.filter(
      ({ at, conversation }) => at >= since && at < until && (!projects || isWithin(projects, conversation.project)),
    );
    const world = worldOf(context);
    const tasks = chosen.map((work) => auditOne(work, world, options));
    const isNarrowed = [transcript, host, project, options.since, options.until].some((given) => given !== undefined);
    return {
      ok: tasks.every(({ ok }) => ok),
      tasks,
      rates: ratesOf(tasks),
      weeks: ratesByWeek(tasks),
      gate: gateTotals(isNarrowed ? new Set(chosen.map((work) => notesOf(context, work))) : allNotesFiles(context)),
      diagnostics: history.diagnostics(),
    };
  } finally {
    index.close();
  }
}
