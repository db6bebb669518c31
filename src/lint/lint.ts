import { isUnchanged } from '../files/stamp.js';
import type { Context, Progress } from '../store/context.js';
import { KeyedCache } from '../store/keyed-cache.js';
import { hashText } from '../text/hash.js';
import type { Verdict } from './check.js';
import { nearestFile } from './config.js';
import { MANIFEST_FILE } from './manifest/file.js';
import { type Finding, findingsOf } from './rule.js';
import { UNSEARCHED } from './rules/reading.js';
import type { Severity } from './severity.js';
import type { Selection, Target } from './targets.js';

export interface LintReport {
  /** How many skills were checked. */
  skills: number;
  counts: Record<Severity | 'fixable', number>;
  findings: Finding[];
}

export interface Linted {
  report: LintReport;
  /** Those that `planFixes` has something to say about. */
  mendable: (Target & Verdict)[];
  /** On each target, in order. */
  verdicts: Verdict[];
}

/** The verdict on each target, in order. Only skills in which something changed are read. */
async function verdictsOn(context: Context, { scans, targets }: Selection, progress?: Progress): Promise<Verdict[]> {
  const basis = hashText(JSON.stringify([...new Set(targets.map(({ config }) => config))]));
  const cache = new KeyedCache<Verdict>(context, `${scans.at(-1)?.shelf.name}/lint`, basis);
  const known = cache.byKey();
  const stale = targets.filter(({ key }) => {
    const watched = known.get(key)?.watched;
    return !watched || !isUnchanged(watched);
  });
  if (stale.length > 0) {
    const { checkSkills } = await import('./check.js');
    for (const [place, verdict] of (await checkSkills(context, stale, progress)).entries())
      known.set(stale[place]?.key, verdict);
  }
  const verdicts = targets.map(({ key }) => known.get(key) as Verdict);
  if (stale.length > 0) {
    const keys = Float64Array.from(targets, ({ key }) => key);
    cache.store(keys, verdicts);
  }
  return verdicts;
}

async function manifestFindings(selection: Selection): Promise<Finding[]> {
  const files = new Set(selection.folders.flatMap((folder) => nearestFile(folder, MANIFEST_FILE) ?? []));
  if (files.size === 0) return [];
  const { checkManifest } = await import('./manifest/check.js');
  return [...files].flatMap((file) => checkManifest(file, selection));
}

/** Lints the skills that `selectSkills` chose. */
export async function lintSelection(context: Context, selection: Selection, progress?: Progress): Promise<Linted> {
  const { scans, targets, config } = selection;
  const verdicts = await verdictsOn(context, selection, progress);
  const findings = [
    ...verdicts.flatMap((verdict) => verdict.findings),
    ...scans
      .flatMap(({ diagnostics }) => diagnostics)
      .flatMap(({ path, message, hint }) => findingsOf(UNSEARCHED, { message, remedy: hint }, path, config)),
    ...(await manifestFindings(selection)),
  ];
  const counts = { error: 0, warning: 0, info: 0, fixable: 0 };
  for (const { severity, fixable } of findings) {
    counts[severity]++;
    if (fixable) counts.fixable++;
  }
  return {
    report: { skills: targets.length, counts, findings },
    mendable: targets.flatMap((target, place) => {
      const verdict = verdicts[place];
      return verdict?.hasFixes ? { ...target, ...verdict } : [];
    }),
    verdicts,
  };
}
