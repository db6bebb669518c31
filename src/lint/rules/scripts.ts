// The programs that come with a skill.
import { shorten } from '../../text/format.js';
import type { LintConfig } from '../config.js';
import type { Problem, Rule } from '../rule.js';
import type { Script } from '../scripts.js';
import type { Subject } from '../subject.js';

const RUN_BITS = 0o111;

function ofScripts(
  judge: (script: Script, subject: Subject, config: LintConfig) => Problem | false | undefined,
): Rule['check'] {
  return (subject, config) =>
    subject.scripts.flatMap((script) => {
      const problem = judge(script, subject, config);
      return problem ? [{ file: script.page.file, ...problem }] : [];
    });
}

/** Whether the instructions start it as `./scripts/x`, with no interpreter before it. */
function isRunDirectly({ route }: Script, { main }: Subject): boolean {
  return ['\n', '`', '$ '].some((before) => main.text.includes(`${before}./${route}`));
}

function shebangFault(script: Script, subject: Subject): string | false {
  const { shebang, mode, page } = script;
  if (shebang === undefined) {
    if (/^\s+#!\//.test(page.text)) return 'has its shebang below the first line';
    const isProgram = isRunDirectly(script, subject) || ((mode & RUN_BITS) !== 0 && script.language === 'bash');
    return isProgram && 'is run as a program but has no shebang';
  }
  if (shebang.endsWith('\r')) return 'has Windows line ends, so its shebang names no program';
  const isPortable = /^#! ?(?:\/usr\/bin\/env |\/(?:usr\/)?bin\/\w)/.test(shebang);
  return !isPortable && `has a shebang that only some machines can follow: ${shorten(shebang, 80)}`;
}

export const SCRIPT_RULES: readonly Rule[] = [
  {
    id: 'script-syntax',
    severity: 'warning',
    summary: 'A JavaScript, shell or Python script does not parse',
    remedy: 'Correct the script.',
    check: ofScripts(
      ({ route, syntax }) =>
        syntax?.fault && {
          message: `${route} does not parse: ${shorten(syntax.fault.message, 160)}.`,
          line: syntax.fault.line,
        },
    ),
  },
  {
    id: 'script-unchecked',
    severity: 'info',
    summary: 'There is no interpreter to parse a script with',
    remedy: 'Install the interpreter, and lint again.',
    check: ofScripts(
      ({ route, syntax }) =>
        syntax?.unchecked !== undefined && {
          message: `${route} was not checked: ${syntax.unchecked} could not be started.`,
        },
    ),
  },
  {
    id: 'script-shebang',
    severity: 'warning',
    summary: 'A shebang is missing, misplaced or not portable',
    remedy: 'Begin the script with `#!/usr/bin/env PROGRAM`, and save it with LF line ends.',
    check: ofScripts((script, subject) => {
      const fault = shebangFault(script, subject);
      return fault !== false && { message: `${script.route} ${fault}.` };
    }),
  },
  {
    id: 'script-not-runnable',
    severity: 'warning',
    summary: 'A script has a shebang but no run bit',
    remedy: 'Run `chmod +x` on it.',
    check: ofScripts(
      ({ route, shebang, mode, page }, _, { hasRunBits }) =>
        hasRunBits &&
        shebang !== undefined &&
        (mode & RUN_BITS) === 0 && {
          message: `${route} has a shebang but may not be run.`,
          // Whoever may read it may run it.
          fix: { kind: 'make-runnable', file: page.file, mode: (mode | ((mode & 0o444) >> 2)) & 0o777 },
        },
    ),
  },
];
