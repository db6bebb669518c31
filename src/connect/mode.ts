import type { Step } from '../changes/change.js';
import { readConfig } from '../changes/config.js';
import { editConfig } from '../changes/steps.js';
import { valueAt } from '../files/data.js';
import { loadSettings, settingsFile } from '../settings/load.js';
import type { Settings } from '../settings/schema.js';
import type { Context } from '../store/context.js';

const PRIVATE = 0o600;

export const isEnforcing = (context: Context, settings: Settings = loadSettings(context)): boolean =>
  settings.gate.mode === 'enforce';

/** The mode that will hold, and the steps that store it. It lies in our settings, so no hook's command line changes. */
export function modeChange(context: Context, wanted: boolean | undefined): { enforce: boolean; steps: Step[] } {
  const current = isEnforcing(context);
  if (wanted === undefined || wanted === current) return { enforce: current, steps: [] };
  const [path, at] = [settingsFile(context), ['gate', 'mode']];
  const before = valueAt(readConfig({ path, format: 'yaml' }), ...at) as string | undefined;
  const edit = { at, before, after: wanted ? 'enforce' : 'advise' };
  return { enforce: wanted, steps: [editConfig(path, 'yaml', [edit], PRIVATE)] };
}
