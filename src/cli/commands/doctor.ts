import type { HostId } from '../../hosts/host.js';
import { parseHost } from '../../hosts/table.js';
import { examine } from '../../upkeep/doctor/examine.js';
import { offerChange, type PlanOptions, planOptions } from '../consent.js';
import { examinationLines, explanationLines } from '../diagnosis.js';
import { fixNotes, nearPath } from '../findings.js';
import { examples } from '../options.js';
import type { Define, Session } from '../session.js';
import { withSkillCount, withSkillName } from '../skill-fields.js';
import { progressBar } from '../terminal.js';

interface Options extends PlanOptions {
  host?: HostId;
  task?: string;
  all?: true;
  fix?: true;
  quarantine?: true;
}

async function treat(session: Session, skill: string | undefined, options: Options): Promise<void> {
  const { context } = session;
  const { planTreatment } = await import('../../upkeep/doctor/treat.js');
  const { change, ...data } = await planTreatment(context, { ...options, skill, progress: progressBar() });
  const hopeless = data.quarantined.map(
    ({ file, reason }) => `${nearPath(context, file)} is hopeless. ${reason.replace(file, 'It')}`,
  );
  await offerChange(session, change, {
    ...options,
    data,
    notes: [...fixNotes(context, data), ...hopeless],
    unchanged: options.fix ? 'There is nothing that --fix can mend.' : 'There is no hopeless skill to move.',
  });
}

export const define: Define = (command, session) => {
  planOptions(command)
    .description('find out why a skill never fires: what each host drops, cuts or hides')
    .argument('[skill]', 'explain this one skill')
    .argument('[task...]', 'and say why it is or is not offered for this task')
    .option('--task <task>', 'the same as the second argument')
    .option('--host <host>', 'only this host', parseHost)
    .option('--all', 'name every skill and every problem')
    .option('--fix', 'plan the repairs, and make them on consent')
    .option('--quarantine', 'plan to move hopeless skills aside, and do so on consent')
    .addHelpText('after', examples('doctor', 'doctor pdf-forms "fill in this tax form"', 'doctor --fix'))
    .action(async (skill: string | undefined, words: string[], options: Options) => {
      const { context } = session;
      const { host, task = words.join(' ') || undefined } = options;
      if (skill === undefined && task !== undefined) command.error('error: name the skill that the task is for.');
      if (options.fix || options.quarantine) return treat(session, skill, options);
      if (skill === undefined) {
        const examination = await examine(context, { host, progress: progressBar() });
        const text = (): string => examinationLines(context, examination, options.all === true).join('\n');
        return session.present(withSkillCount(examination), text, examination.isHealthy ? 'fine' : 'problem');
      }
      const { explainSkill } = await import('../../upkeep/doctor/explain.js');
      const explanation = await explainSkill(context, skill, { task, host, progress: progressBar() });
      session.present(
        withSkillName(explanation),
        () => explanationLines(context, explanation).join('\n'),
        explanation.isHealthy ? 'fine' : 'problem',
      );
    });
};
