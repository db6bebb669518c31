import type { Command } from 'commander';

/** A command as plain data, for shell completion and the command reference. */
export interface Outline {
  name: string;
  group: string;
  usage: string;
  description: string;
  arguments: { name: string; description: string }[];
  options: { flags: string; long: string; description: string }[];
  commands: Outline[];
}

export function outlineOf(command: Command): Outline {
  const help = command.createHelp();
  return {
    name: command.name(),
    group: command.helpGroup().replace(/:$/, ''),
    usage: help.commandUsage(command),
    description: command.description(),
    arguments: help
      .visibleArguments(command)
      .map((argument) => ({ name: argument.name(), description: help.argumentDescription(argument) })),
    options: command.options.map((option) => ({
      flags: option.flags,
      long: option.long ?? '',
      description: help.optionDescription(option),
    })),
    commands: command.commands.map(outlineOf),
  };
}
