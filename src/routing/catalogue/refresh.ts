import { loadSettings, requirePermission } from '../../settings/load.js';
import { STARTER_SOURCE } from '../../settings/map.js';
import type { Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { updateState } from '../../store/state.js';
import { CATALOGUE, labelOf } from './catalogue.js';
import type { CatalogueEntry } from './entry.js';
import { readSource } from './sources.js';

/** How one source fared. With an `error`, what it gave before is kept. A dry run has neither field. */
export interface SourceReport {
  source: string;
  entries?: number;
  error?: { code: string; message: string; hint: string };
}

/** Reads every configured source again. If none can be read, the catalogue is not touched. */
export async function refreshCatalogue(
  context: Context,
  { allow, dryRun }: { allow: readonly Permission[]; dryRun: boolean },
): Promise<SourceReport[]> {
  const typed = [...new Set(loadSettings(context).recommend.sources)].filter((source) => source !== STARTER_SOURCE);
  if (dryRun) return typed.map((source) => ({ source: labelOf(source) }));
  requirePermission(context, allow, 'network', 'refresh the catalogue');
  const fresh = new Map<string, CatalogueEntry[]>();
  const reports: SourceReport[] = [];
  // One at a time: several sources are often on one site, which limits the rate.
  for (const address of typed) {
    const source = labelOf(address);
    try {
      const entries = await readSource(context, address.trim(), source, { allow });
      fresh.set(source, entries);
      reports.push({ source, entries: entries.length });
    } catch (error) {
      const { code, message, hint } = explain(error);
      reports.push({ source, error: { code, message, hint } });
    }
  }
  if (fresh.size === 0 && reports.length > 0) return reports;
  const readAt = new Date(context.now()).toISOString();
  await updateState(context, CATALOGUE, (state) => {
    state.sources = reports.flatMap(({ source }) => {
      const entries = fresh.get(source);
      return entries ? [{ source, readAt, entries }] : state.sources.filter((old) => old.source === source);
    });
  });
  return reports;
}
