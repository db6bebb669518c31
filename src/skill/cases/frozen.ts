// Cases as an eval holds them: read once, with their inputs, under a digest.
import fs from 'node:fs';
import { type Bundle, bundleOf, loadFiles, MAX_BUNDLE_BYTES } from '../../files/bundle.js';
import { digestData, digestFile } from '../../files/digest.js';
import { checkSize } from '../../files/read.js';
import { digestTree, type TreeFile } from '../../files/tree.js';
import { messageOf } from '../../store/errors.js';
import { count, oneLine } from '../../text/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { BehaviourCase, CaseInput, CaseSet, TriggerCase } from './case.js';
import { readAllCases, readCasesAt } from './read.js';

export type CaseKind = 'behaviour' | 'trigger';

export interface FrozenCase extends Omit<BehaviourCase, 'inputs'> {
  kind: CaseKind;
  shouldTrigger?: boolean;
  inputs: Bundle;
  /** Of all that the case says. */
  digest: string;
  /** Of what a run is given, so it stays the same when only the checks change. */
  task: string;
}

const NO_INPUTS = bundleOf([]);

function filesOf({ path, from }: CaseInput): TreeFile[] {
  const stats = fs.statSync(from);
  if (stats.isDirectory())
    return digestTree(from, { maxBytes: MAX_BUNDLE_BYTES }).files.map((file) => ({
      ...file,
      path: `${path}/${file.path}`,
    }));
  checkSize(from, stats.size, MAX_BUNDLE_BYTES);
  return [{ path, source: from, ...digestFile(from) }];
}

function loadInputs(inputs: readonly CaseInput[]): Bundle {
  const files = inputs.flatMap(filesOf);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  checkSize('The whole set of inputs', total, MAX_BUNDLE_BYTES);
  return bundleOf(loadFiles(files));
}

function seal(draft: Omit<FrozenCase, 'digest' | 'task'>): FrozenCase {
  const { kind, prompt, execution, inputs, source, ...said } = draft;
  const task = digestData({ kind, prompt, execution, inputs: inputs.digest });
  return { ...draft, task, digest: digestData({ task, ...said }) };
}

function freezeTrigger(trigger: TriggerCase): FrozenCase {
  return seal({ ...trigger, kind: 'trigger', name: trigger.id, inputs: NO_INPUTS, checks: [], execution: {} });
}

export function freeze({ behaviour, triggers }: CaseSet): FrozenCase[] {
  // Many cases often share one large input.
  const loaded = new Map<string, Bundle>();
  const freezeBehaviour = (one: BehaviourCase): FrozenCase => {
    const key = JSON.stringify(one.inputs);
    try {
      const inputs = loaded.get(key) ?? loadInputs(one.inputs);
      loaded.set(key, inputs);
      return seal({ ...one, kind: 'behaviour', inputs });
    } catch (error) {
      const unsupported = `an input cannot be used: ${messageOf(error).replace(/\.$/, '')}`;
      return seal({ ...one, kind: 'behaviour', inputs: NO_INPUTS, unsupported });
    }
  };
  return [...behaviour.map(freezeBehaviour), ...triggers.map(freezeTrigger)];
}

/** The cases in the skill's folder and the private ones in its workspace, or else those at the path that is `named`. */
export function loadCases(folder: string, skillName: string, workspace: Workspace, named?: string): FrozenCase[] {
  if (named !== undefined) return freeze(readCasesAt(named, folder, skillName));
  return freeze(readAllCases(folder, skillName, workspace.folder));
}

export function digestCases(cases: readonly FrozenCase[]): string {
  return digestData(cases.map(({ digest }) => digest).sort());
}

/** The same for cases that ask the same of the same inputs, however they are spaced. */
export const questionOf = ({ kind, prompt, execution: { system, env, scaffold }, inputs }: FrozenCase): string =>
  digestData([kind, oneLine(prompt).toLowerCase(), inputs.digest, { system, env, scaffold }]);

/** A file gives its name to the ids in it, so a copy of a case is known by what it asks and how that counts. */
const demandOf = ({ task, checks, shouldTrigger, critical, split }: FrozenCase): string =>
  digestData({ task, checks, shouldTrigger, critical, split });

/** How many of the skill's own cases of this kind are not among the `named` ones. */
export function countLeftOut(own: readonly FrozenCase[], named: readonly FrozenCase[], kind: CaseKind): number {
  const demands = new Set(named.map(demandOf));
  return own.filter((one) => one.kind === kind && !demands.has(demandOf(one))).length;
}

export const describeLeftOut = (amount: number, kind: CaseKind): string =>
  `The cases that --cases named leave out ${count(amount, `${kind} case`)} of the skill's own, so a keep on them is no proof.`;
