import { type ConnectPlan, planConnect } from '../../connect/connect.js';
import { titleOf } from '../../connect/connections.js';
import { connectCommand } from '../../connect/host-status.js';
import { RULE_TEXT } from '../../connect/rules.js';
import { REASONS, type SlimReport } from '../../connect/slim.js';
import type { Wired } from '../../connect/wire.js';
import type { Context } from '../../store/context.js';
import { count, formatNumber } from '../../text/format.js';
import { settleChange } from '../consent.js';
import { diagnosticLines } from '../diagnostics.js';
import { collect } from '../options.js';
import type { Define } from '../session.js';
import { type TargetOptions, targetOptions, targetRequest } from '../targets.js';
import { style } from '../terminal.js';

interface Options extends TargetOptions {
  rules?: boolean;
  printRules?: boolean;
  slim?: boolean;
  slimMore?: boolean;
  skill?: string[];
  tag?: string[];
}

const LACKS = {
  server: 'It has no file for MCP servers here. Connect it without --project.',
  rules: 'It has no file for rules here. Paste the text of `skillwright connect --print-rules` into its instructions.',
  slim: 'It has no setting here by which to slim its list.',
};

function slimLines({ hidden, charactersSaved, kept }: SlimReport): string[] {
  const staying = Object.entries(REASONS).flatMap(([reason, words]) => {
    const names = kept.filter((skill) => skill.reason === reason).map(({ name }) => name);
    const examples = names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '');
    return names.length > 0 ? `Those that ${words} stay: ${formatNumber(names.length)} (${examples}).` : [];
  });
  return [
    `${count(hidden, 'skill')} out of its list: about ${formatNumber(charactersSaved)} characters saved per request.`,
    ...staying,
  ];
}

function notesOn(context: Context, { connection, obstacle, slim, lacks }: Wired): string[] {
  const lines = [
    ...(obstacle ? [`${obstacle.message} ${obstacle.hint}`] : []),
    ...(obstacle && connection.slim
      ? [`No skill is hidden until then. Afterwards, run ${connectCommand(connection)} again.`]
      : []),
    ...(slim ? slimLines(slim) : []),
    ...lacks.map((lack) => LACKS[lack]),
  ];
  return lines.length > 0 ? [style.bold(titleOf(context, connection)), ...lines.map((line) => `  ${line}`)] : [];
}

const EXAMPLES = `
Examples:
  skillwright connect
  skillwright connect claude codex --slim
  skillwright connect --config ~/.other-client/mcp.json`;

export const define: Define = (command, session) => {
  targetOptions(command)
    .description('wire your hosts, so that their agents find skills')
    .argument('[host...]', 'by default, every installed one')
    .option('--rules', "add a short rule to the host's rule file; the default where it has no prompt hook")
    .option('--no-rules', 'leave the rule out')
    .option('--print-rules', 'print the rule, to paste into a chat, and change nothing')
    .option('--slim', "take skills out of the host's own list, and serve them through Skillwright")
    .option('--skill <skill>', 'slim only this skill; repeatable', collect)
    .option('--tag <tag>', 'slim only the skills with this tag; repeatable', collect)
    .option('--slim-more', 'also slim skills with allowed-tools and the like, in hosts that ignore those')
    .option('--no-slim', 'put the skills back in the list')
    .addHelpText('after', EXAMPLES)
    .action(async (hosts: string[], options: Options) => {
      if (options.printRules) return session.present({ rules: RULE_TEXT }, () => RULE_TEXT);
      const { context } = session;
      const request = { ...options, ...targetRequest(hosts, options), skills: options.skill, tags: options.tag };
      let plan: ConnectPlan | undefined;
      const replan = () => {
        plan = planConnect(context, request);
        return plan.change;
      };
      const notes = (): string[] => [
        ...(plan?.wired ?? []).flatMap((wired) => notesOn(context, wired)),
        ...(options.project ? ['These files now hold paths of this machine: keep them out of version control.'] : []),
        ...diagnosticLines(plan?.diagnostics ?? []).slice(1),
      ];
      const next = ['Restart any host that is running. `skillwright status` then shows whether its hook fires.'];
      const offer = { ...options, notes, next, unchanged: 'Connected already: there is nothing to change.' };
      const { change, lines, outcome } = await settleChange(session, replan, offer);
      const { wired = [], diagnostics = [] } = plan ?? {};
      const connections = wired.map(({ connection: { host, project, config, rulesFile }, ...rest }) => ({
        host,
        project,
        config,
        rulesFile,
        ...rest,
      }));
      session.present(
        { connections, diagnostics, change },
        () => lines().join('\n'),
        outcome === 'fine' && diagnostics.length > 0 ? 'problem' : outcome,
      );
    });
};
