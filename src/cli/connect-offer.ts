import type { Change } from '../changes/change.js';
import type { ConnectPlan } from '../connect/connect.js';
import { connectCommand, titleOf } from '../connect/connections.js';
import { REASONS, type SlimReport } from '../connect/slim.js';
import type { Wired } from '../connect/wire.js';
import type { Context } from '../store/context.js';
import { count, formatNumber } from '../text/format.js';
import type { Offer } from './consent.js';
import { style } from './terminal.js';

const LACKS = {
  hook: 'It has no free place for our prompt hook here. docs/hosts.md says where it would go.',
  server: 'It has no file for MCP servers here. Connect it without --project.',
  rules: 'It has no file for rules here. Paste the text of `skillwright connect --print-rules` into its instructions.',
  slim: 'It has no setting here by which to slim its list.',
  gate: 'It has no hook by which the gate could be enforced.',
};

const ENFORCING =
  "The gate enforces: a task's first change waits until a matching skill is loaded or declined. --no-enforce ends that.";

function slimLines({ hidden, charactersSaved, kept }: SlimReport): string[] {
  const staying = Object.entries(REASONS).flatMap(([reason, words]) => {
    const names = kept.filter((skill) => skill.reason === reason).map(({ name }) => name);
    const examples = names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '');
    return names.length > 0 ? `Staying, as they ${words}: ${formatNumber(names.length)} (${examples}).` : [];
  });
  return [
    hidden > 0
      ? `${count(hidden, 'skill')} out of its list: about ${formatNumber(charactersSaved)} characters saved per request.`
      : 'No skill leaves its list.',
    ...staying,
  ];
}

function notesOn(context: Context, { connection, obstacle, serverOff, slim, lacks }: Wired): string[] {
  const lines = [
    ...(obstacle ? [`${obstacle.message} ${obstacle.hint}`] : []),
    ...(obstacle && connection.slim
      ? [`No skill is hidden until then. Afterwards, run ${connectCommand(context, connection)} again.`]
      : []),
    ...(serverOff ? [`${serverOff.message} ${serverOff.hint}`] : []),
    ...(slim ? slimLines(slim) : []),
    ...lacks.map((lack) => LACKS[lack]),
  ];
  return lines.length > 0 ? [style.bold(titleOf(context, connection)), ...lines.map((line) => `  ${line}`)] : [];
}

/** What `connect` says beside its change. */
export function connectOffer(
  context: Context,
  { change, wired, diagnostics, record }: ConnectPlan,
): Offer & { change: Change } {
  const isInProject = wired.some(({ connection }) => connection.project);
  const connections = wired.map(({ connection: { host, project, config, rulesFile }, ...rest }) => ({
    host,
    project,
    config,
    rulesFile,
    ...rest,
  }));
  return {
    change,
    record,
    data: { connections, diagnostics },
    notes: [
      ...wired.flatMap((one) => notesOn(context, one)),
      ...diagnostics.flatMap(({ path: title, message, hint }) => [
        style.yellow(`${title} is left out`),
        `  ${message} ${hint}`,
      ]),
      ...(wired.some(({ connection }) => connection.enforces) ? [ENFORCING] : []),
      ...(isInProject
        ? ["The project's files then hold paths of this machine: keep them out of version control."]
        : []),
    ],
    next: ['Restart any host that is running. `skillwright status` then shows whether its hook fires.'],
    outcome: diagnostics.length > 0 ? 'problem' : 'fine',
  };
}
