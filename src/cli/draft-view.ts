// What `distill` and `workflow` share: the options of a draft, and how it is shown and installed.
import type { Command } from 'commander';
import type { Draft } from '../evolve/distill/draft.js';
import { planInstall } from '../evolve/distill/install.js';
import { shortPath } from '../files/paths.js';
import { pathArgument } from '../files/spelling.js';
import { count } from '../text/format.js';
import { ensureWorkspace } from '../workspace/workspace.js';
import { offerChange } from './consent.js';
import type { Session } from './session.js';
import { style } from './terminal.js';

export function draftOptions(command: Command): Command {
  return command
    .option('--name <name>', 'the name of the new skill')
    .option('--install', 'install the draft, writing it first if there is none')
    .option('--to <where>', 'a host or a folder of skills to install into (default: where your hosts look)')
    .option('--force', 'replace the draft that is there')
    .option('--workspace <dir>', 'where the draft and its private cases are kept');
}

/** `again` is the command line that names this draft. */
export async function presentDraft(session: Session, draft: Draft, install: boolean, again: string): Promise<void> {
  const { context } = session;
  const { site, status, proof, score = 0, findings, text } = draft;
  const { site: _, ...rest } = draft;
  const data = { name: site.name, draft: site.folder, workspace: site.workspace.folder, target: site.target, ...rest };
  const folder = shortPath(context, site.folder);
  if (status === 'planned') {
    const then = install ? `, and install it as ${shortPath(context, site.target)}` : '';
    return session.present(data, () =>
      [`This would write to ${folder}${then}:`, '', text, ...draft.notes, 'Nothing was changed.'].join('\n'),
    );
  }
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const standing =
    proof === 'proven'
      ? style.green('An eval has proven it.')
      : style.yellow('It is only drafted: no eval has proven it.');
  const notes = [
    `It scores ${score.toFixed(1)} of 10, with ${count(errors, 'lint error')}. ${standing}`,
    ...draft.notes,
  ];
  if (install) {
    const next = ['It is marked as generated, so `skillwright gc` proposes to retire it if it goes unused.'];
    // The workspace learns what its skill is like, and so can follow it.
    const record = (): unknown => ensureWorkspace(site.workspace);
    await offerChange(session, () => planInstall(context, draft), { data, notes, next, record });
    return;
  }
  const next = [
    `Read it, and test it with \`skillwright eval ${pathArgument(context, site.folder)} --allow model\`.`,
    `Install it with \`skillwright ${again} --install\`.`,
  ];
  session.present(
    data,
    () => [`Drafted ${style.bold(site.name)} in ${folder}.`, ...notes, '', ...next].join('\n'),
    errors > 0 ? 'problem' : 'fine',
  );
}
