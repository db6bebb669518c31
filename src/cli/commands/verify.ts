import { type Verification, verify } from '../../release/verify/verify.js';
import { count, listOf, shorten } from '../../text/format.js';
import { examples } from '../options.js';
import { problemLines } from '../problems.js';
import type { Define } from '../session.js';
import { style } from '../terminal.js';

function lines(typed: string, { ok, problems, basis, files, digest, checked, notChecked, passedOver }: Verification) {
  const skipped = `what is no part of the package: ${shorten(listOf(passedOver), 300)}`;
  const list = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
  return [
    ok
      ? `${style.green('Verified')} ${typed}: ${count(files, 'file')}, digest ${digest}.`
      : `${style.red('Not verified')}: ${typed} has ${count(problems.length, 'problem')}.`,
    ...problemLines(problems),
    ...list(basis.file ? `Checked against ${basis.file}:` : 'Checked:', checked),
    ...list('Not checked:', [...notChecked, ...(passedOver.length > 0 ? [skipped] : [])]),
  ];
}

export const define: Define = (command, session) => {
  command
    .description('check that an archive or a folder is what was packed, and holds nothing private')
    .argument('<path>', "a .skill archive or a skill's folder")
    .option('--manifest <file>', 'by default the one beside the path, a skills-lock.json or skill.oms.sig')
    .option('--strict', 'count evals, caches and litter as extra')
    .addHelpText(
      'after',
      examples('verify dist/pdf.skill', 'verify ~/.claude/skills/pdf --manifest dist/pdf.manifest.json'),
    )
    .action(async (typed: string, options: { manifest?: string; strict?: boolean }) => {
      const verification = await verify(session.context, typed, options);
      session.present(verification, () => lines(typed, verification).join('\n'), verification.ok ? 'fine' : 'problem');
    });
};
