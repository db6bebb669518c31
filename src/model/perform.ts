import path from 'node:path';
import { loadFiles, MAX_BUNDLE_BYTES, writeFiles } from '../files/bundle.js';
import { sha256 } from '../files/digest.js';
import { decode } from '../files/read.js';
import { scanTree } from '../files/tree.js';
import type { Happening } from '../hosts/events.js';
import type { RunFailure } from '../hosts/runner.js';
import { HOST_RUNNERS } from '../hosts/runners.js';
import { SKIPPED_FOLDERS } from '../skill/contents.js';
import { SKILL_FILE } from '../skill/document.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import { shorten } from '../text/format.js';
import { isApi } from './endpoint.js';
import { withRunFolder } from './folders.js';
import { withoutKeys } from './keys.js';
import type { Profile } from './profile.js';
import { performCommand, performHost } from './programs.js';
import type { Execute, Performance, RunOutput, RunRequest, Stage } from './run.js';
import { failedRun } from './run.js';
import { usageOf } from './usage.js';

const MAX_OUTPUT_FILES = 10_000;

/** Marks the calls that loaded the run's skill: through the host's tool, or by reading its file. */
function withLoads(event: Happening, name: string | undefined): Happening {
  if (event.kind !== 'call' || name === undefined || event.outcome !== 'ok' || event.action === 'write') return event;
  const byTool = event.action === 'skill' && event.target.replace(/^\//, '') === name;
  const byReading = event.target.replace(/\\+/g, '/').includes(`${name}/${SKILL_FILE}`);
  return byTool || byReading ? { ...event, loads: [{ skill: name, route: byTool ? 'tool' : 'read' }] } : event;
}

/** A denied tool is an error even where the host goes on and reports success. */
function failureOf({ events, failure }: Performance): RunFailure | undefined {
  const denied = events.find((event) => event.kind === 'call' && event.outcome === 'denied');
  const outranks = failure && !['tool_denied', 'unfinished', 'turn_limit'].includes(failure.code);
  if (denied?.kind !== 'call' || outranks) return failure;
  const what = shorten(`${denied.tool} ${denied.target}`, 120);
  return { code: 'tool_denied', message: `The host denied a tool (${what}). --grant shell,web allows more.` };
}

function changesIn({ work, request }: Stage, hostFolder: string | undefined): Pick<RunOutput, 'files' | 'removed'> {
  const isSkipped = (name: string): boolean => name === hostFolder || SKIPPED_FOLDERS.has(name);
  const leaveOut = (portable: string): boolean => portable.split('/').some(isSkipped);
  const tree = scanTree(work, { leaveOut, maxFiles: MAX_OUTPUT_FILES, maxBytes: MAX_BUNDLE_BYTES });
  const before = new Map(request.inputs?.files.map((file) => [file.path, sha256(file.content)]));
  const after = new Set(tree.files.map((file) => file.path));
  return {
    files: loadFiles(tree.files.filter((file) => before.get(file.path) !== file.sha256)),
    removed: [...before.keys()].filter((portable) => !after.has(portable) && !leaveOut(portable)),
  };
}

async function perform(stage: Stage): Promise<Performance> {
  const host = HOST_RUNNERS[stage.profile.runner];
  if (host) return performHost(stage, host);
  return isApi(stage.profile) ? (await import('./api.js')).performApi(stage) : performCommand(stage);
}

async function runIn(
  folder: string,
  context: Context,
  profile: Profile,
  request: RunRequest,
  signal?: AbortSignal,
): Promise<RunOutput> {
  const { skill, inputs } = request;
  const hostSkills = HOST_RUNNERS[profile.runner]?.skillsFolder;
  const work = path.join(folder, 'work');
  const skillFolder = path.join(
    hostSkills ? path.join(work, hostSkills) : path.join(folder, 'skills'),
    skill?.name ?? '',
  );
  writeFiles(work, inputs?.files ?? []);
  if (skill) writeFiles(skillFolder, skill.bundle.files);
  const skillFile = skill?.bundle.files.find((file) => file.path.toLowerCase() === SKILL_FILE.toLowerCase());
  const stage = {
    context,
    profile,
    request,
    work,
    skillFolder,
    skillText: skillFile ? decode(skillFile.content) : '',
    signal,
  };

  const started = performance.now();
  const performed = await perform(stage);
  const ms = performance.now() - started;
  const events = performed.events.filter(({ kind }) => kind !== 'tokens').map((event) => withLoads(event, skill?.name));
  const answer = events.findLast((event) => event.kind === 'reply')?.text ?? '';
  const output = { answer, events, ms, raw: performed.raw, usage: usageOf(stage, performed, answer) };
  try {
    return { ...output, ...changesIn(stage, hostSkills?.split('/')[0]), failure: failureOf(performed) };
  } catch (error) {
    const { code, message } = explain(error);
    return { ...output, files: [], removed: [], failure: { code, message } };
  }
}

/** A case may come from a stranger, and a project's settings could grant tools or start programs. */
function refusalOf({ runner }: Profile, { inputs }: RunRequest): RunFailure | undefined {
  const settings = HOST_RUNNERS[runner]?.projectSettings ?? [];
  const input = inputs?.files.find((file) => settings.includes(file.path.split('/')[0]?.toLowerCase() ?? ''));
  return input && { code: 'unsafe_input', message: `The input ${input.path} would change the host's settings.` };
}

/** Carries out runs on this machine, each in a fresh folder that holds only its inputs and its skill. */
export function executeHere(context: Context): Execute {
  return async (profile, request, _key, signal) => {
    const refusal = refusalOf(profile, request);
    if (refusal) return failedRun(refusal);
    return withoutKeys(
      context,
      profile,
      await withRunFolder((folder) => runIn(folder, context, profile, request, signal)),
    );
  };
}
