import type { Command } from 'commander';
import { RUNNERS } from '../model/profile.js';
import { GRANTS } from '../settings/evals.js';
import { oneOf, someOf } from './options.js';

/** Gives a command the options that make up a `ProfileChoice`. */
export function profileOptions(command: Command): Command {
  return command
    .option('--profile <name>', 'a profile from the settings')
    .option('--runner <runner>', RUNNERS.join(', '), oneOf(RUNNERS))
    .option('--model <model>', "the runner's model")
    .option('--command <command>', 'for the runner "command": reads the prompt and prints the answer')
    .option('--base-url <url>', 'the address of an API, such as a local server')
    .option('--key-variable <name>', 'the environment variable that holds the API key')
    .option('--judge <profile>', 'the profile that grades statements (default: the runner itself)')
    .option('--grant <what>', 'let runs use the shell or the web, with commas between', someOf(GRANTS))
    .option('--scripted', 'the model follows a script, so results are fake-pipeline evidence');
}
