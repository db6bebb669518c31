import { planConnect } from '../../connect/connect.js';
import { RULE_TEXT } from '../../connect/rules.js';
import { connectOffer } from '../connect-offer.js';
import { offerChange } from '../consent.js';
import { collect, examples } from '../options.js';
import type { Define } from '../session.js';
import { type TargetOptions, targetOptions, targetRequest } from '../targets.js';

interface Options extends TargetOptions {
  enforce?: boolean;
  rules?: boolean;
  skillList?: boolean;
  bundledSkill?: boolean;
  printRules?: boolean;
  slim?: boolean;
  skill?: string[];
  tag?: string[];
}

export const define: Define = (command, session) => {
  targetOptions(command)
    .description('wire your hosts, so that their agents find skills')
    .argument('[host...]', 'by default, every installed one')
    .option('--enforce', "deny a task's first change until a matching skill is loaded or declined")
    .option('--no-enforce', 'only advise, which is the default')
    .option('--rules', "add a short rule to the host's rule file; the default where it has no prompt hook")
    .option('--no-rules', 'leave the rule out')
    .option('--skill-list', 'name your skills and their index in the rule; --rules does so outside a project')
    .option('--no-skill-list', 'keep the rule without them')
    .option('--bundled-skill', 'install the skill that builds skills, which is the default')
    .option('--no-bundled-skill', 'leave it out')
    .option('--print-rules', 'print the rule, to paste into a chat, and change nothing')
    .option('--slim', "take skills out of the host's own list, and serve them through Skillwright")
    .option('--skill <skill>', 'slim only this skill; repeatable', collect)
    .option('--tag <tag>', 'slim only the skills with this tag; repeatable', collect)
    .option('--no-slim', 'put the skills back in the list')
    .addHelpText(
      'after',
      examples('connect', 'connect claude codex --slim --enforce', 'connect --config ~/.other-client/mcp.json'),
    )
    .action(async (hosts: string[], options: Options) => {
      if (options.printRules) return session.present({ rules: RULE_TEXT }, () => RULE_TEXT);
      const { context } = session;
      const request = { ...options, ...targetRequest(hosts, options), skills: options.skill, tags: options.tag };
      await offerChange(session, () => connectOffer(context, planConnect(context, request)), options);
    });
};
