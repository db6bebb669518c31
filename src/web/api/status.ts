import { recoverChanges } from '../../changes/recover.js';
import { hostStatuses } from '../../connect/host-status.js';
import { DIALECTS } from '../../hosts/dialects.js';
import { HOSTS } from '../../hosts/table.js';
import type { Library } from '../../library/library.js';
import { readProposals } from '../../proposals/queue.js';
import { chosenModel, findModel } from '../../routing/meaning/model.js';
import { loadSettings } from '../../settings/load.js';
import { type Diagnostic, diagnose } from '../../store/errors.js';

import { STATUS_CHECKS } from '../../upkeep/status.js';
import type { Desk } from './desk.js';

export async function status(desk: Desk) {
  const { context, setup } = desk;
  if (!setup.dryRun) await recoverChanges(context);
  const diagnostics = new Map<string, Diagnostic>();
  const attempt = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (error) {
      const found = diagnose(context.home, error);
      diagnostics.set(found.message, found);
      return undefined;
    }
  };
  let loaded: Library | undefined;
  const library = (): Library => (loaded ??= desk.library());
  const checks = STATUS_CHECKS.flatMap((check) => attempt(() => check(context, library)) ?? []);
  const settings = attempt(() => loadSettings(context));
  const model = settings && attempt(() => chosenModel(context, settings));
  if (model) attempt(() => findModel(model));
  return {
    dryRun: setup.dryRun,
    skills: attempt(() => library().skills.length),
    paused: settings?.hooks.paused,
    hookHosts: DIALECTS.map(({ host }) => ({ host, title: HOSTS[host].title })),
    pending: attempt(() => readProposals(context).filter(({ state }) => state === 'pending').length) ?? 0,
    hosts: attempt(() => hostStatuses(context)) ?? [],
    checks: checks.flatMap(({ heading, problems }) => (problems.length > 0 ? { heading, problems } : [])),
    diagnostics: [...diagnostics.values()],
  };
}
