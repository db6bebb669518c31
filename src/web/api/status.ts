import { recoverChanges } from '../../changes/recover.js';
import { hostStatuses } from '../../connect/host-status.js';
import { DIALECTS } from '../../hosts/dialects.js';
import { HOSTS } from '../../hosts/table.js';
import type { Library } from '../../library/library.js';
import { readProposals } from '../../proposals/queue.js';
import { chosenModel, findModel } from '../../routing/meaning/model.js';
import { loadSettings } from '../../settings/load.js';
import { attempt } from '../../store/attempt.js';
import type { Diagnostic } from '../../store/errors.js';
import { STATUS_CHECKS } from '../../upkeep/status.js';
import type { Desk } from './desk.js';

/** Trouble with one part leaves the others standing. */
function attempts({ context }: Desk) {
  const diagnostics: Diagnostic[] = [];
  const tried = <Result>(read: () => Result): Result | undefined => attempt(diagnostics, context.home, read);
  return { tried, diagnostics };
}

/** What is known without reading the library, and so at once. */
export async function status(desk: Desk) {
  const { context, setup } = desk;
  if (!setup.dryRun) await recoverChanges(context);
  const { tried, diagnostics } = attempts(desk);
  const settings = tried(() => loadSettings(context));
  const model = settings && tried(() => chosenModel(context, settings));
  if (model) tried(() => findModel(model));
  return {
    dryRun: setup.dryRun,
    paused: settings?.hooks.paused,
    pending: tried(() => readProposals(context).filter(({ state }) => state === 'pending').length) ?? 0,
    hosts: tried(() => hostStatuses(context)) ?? [],
    hookHosts: DIALECTS.map(({ host }) => ({ host, title: HOSTS[host].title })),
    diagnostics,
  };
}

export function checks(desk: Desk) {
  const { tried, diagnostics } = attempts(desk);
  let loaded: Library | undefined;
  const library = (): Library => (loaded ??= desk.library());
  const checked = STATUS_CHECKS.flatMap((check) => tried(() => check(desk.context, library)) ?? []);
  return {
    skills: tried(() => library().skills.length),
    failed: checked.flatMap(({ heading, problems }) => (problems.length > 0 ? { heading, problems } : [])),
    diagnostics,
  };
}
