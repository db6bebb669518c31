import type { Command } from 'commander';
import { completionScript, SHELLS, type Shell } from '../completion.js';
import { oneOf } from '../options.js';
import { outlineOf } from '../outline.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  command
    .description('print a script that completes commands in your shell')
    .argument('<shell>', SHELLS.join(', '), oneOf(SHELLS))
    .addHelpText(
      'after',
      '\nExamples:\n  eval "$(skillwright completion bash)"\n  skillwright completion fish | source',
    )
    .action((shell: Shell) => {
      const outline = outlineOf(command.parent as Command);
      const script = completionScript(shell, outline);
      session.present({ script, outline }, () => script);
    });
};
