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

/** Trouble with one part leaves the others standing. */
function attempts({ context }: Desk) {
  const diagnostics: Diagnostic[] = [];
  const attempt = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (error) {
      diagnostics.push(diagnose(context.home, error));
      return undefined;
    }
  };
  return { attempt, diagnostics };
}

/** What is known without reading the library, and so at once. */
export async function status(desk: Desk) {
  const { context, setup } = desk;
  if (!setup.dryRun) await recoverChanges(context);
  const { attempt, diagnostics } = attempts(desk);
  const settings = attempt(() => loadSettings(context));
  const model = settings && attempt(() => chosenModel(context, settings));
  if (model) attempt(() => findModel(model));
  return {
    dryRun: setup.dryRun,
    paused: settings?.hooks.paused,
    pending: attempt(() => readProposals(context).filter(({ state }) => state === 'pending').length) ?? 0,
    hosts: attempt(() => hostStatuses(context)) ?? [],
    hookHosts: DIALECTS.map(({ host }) => ({ host, title: HOSTS[host].title })),
    diagnostics,
  };
}

export function checks(desk: Desk) {
  const { attempt, diagnostics } = attempts(desk);
  let loaded: Library | undefined;
  const library = (): Library => (loaded ??= desk.library());
  const checked = STATUS_CHECKS.flatMap((check) => attempt(() => check(desk.context, library)) ?? []);
  return {
    skills: attempt(() => library().skills.length),
    failed: checked.flatMap(({ heading, problems }) => (problems.length > 0 ? { heading, problems } : [])),
    diagnostics,
  };
}
