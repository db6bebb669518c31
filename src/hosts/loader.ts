// What Claude Code does as it loads a skill, beyond passing on its text.

export const LOADER_KEYS: readonly string[] = [
  'allowed-tools',
  'context',
  'agent',
  'hooks',
  'arguments',
  'argument-hint',
];

/** Arguments, the loader's variables, and commands that it runs while loading. */
export const LOADER_SYNTAX = /\$ARGUMENTS|\$\{CLAUDE_\w+\}|(?<!\S)!`[^`\n]+`/;
