import { HOST_IDS } from '../hosts/host.js';
import type { Outline } from './outline.js';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

const ZSH_AS_BASH = `(( $+functions[compdef] )) || { autoload -U compinit && compinit }
autoload -U +X bashcompinit && bashcompinit
`;

/** For each way into the tree of commands, the deepest first, the words that may follow it. */
function routesOf(
  outline: Outline,
  route: readonly string[] = [],
  inherited: readonly string[] = ['--help'],
): { route: readonly string[]; commands: string[]; options: string[] }[] {
  const options = [...outline.options.map(({ long }) => long), ...inherited];
  const below = outline.commands.flatMap((command) => routesOf(command, [...route, command.name], options));
  const hosts = outline.arguments.some(({ name }) => name === 'host') ? HOST_IDS : [];
  return [...below, { route, commands: [...outline.commands.map(({ name }) => name), ...hosts], options }];
}

function forBash(outline: Outline): string {
  const cases = routesOf(outline).map(
    ({ route, commands, options }) =>
      `    "${route.map((name) => `${name} `).join('')}"*) commands="${commands.join(' ')}" options="${options.join(' ')}" ;;`,
  );
  return `_skillwright() {
  local typed="\${COMP_WORDS[COMP_CWORD]}" route="" word commands options
  for word in "\${COMP_WORDS[@]:1:$COMP_CWORD-1}"; do
    case "$word" in -*) ;; *) route="$route$word " ;; esac
  done
  case "$route" in
${cases.join('\n')}
  esac
  case "\${COMP_WORDS[COMP_CWORD-1]}" in --host) commands="${HOST_IDS.join(' ')}" ;; esac
  case "$typed" in -*) commands="$options" ;; esac
  COMPREPLY=($(compgen -W "$commands" -- "$typed"))
}
complete -o default -F _skillwright skillwright`;
}

function forFish(outline: Outline): string {
  const lines = routesOf(outline).flatMap(({ route, commands, options }) => {
    const inside = ['true', ...route.map((name) => `__fish_seen_subcommand_from ${name}`)].join('; and ');
    const complete = `complete -c skillwright -n '${inside}`;
    const names = commands.join(' ');
    return [
      ...(names ? [`${complete}; and not __fish_seen_subcommand_from ${names}' -f -a '${names}'`] : []),
      `${complete}' ${options.map((long) => `-l ${long.slice(2)}`).join(' ')}`,
      ...(options.includes('--host') ? [`${complete}' -l host -x -a '${HOST_IDS.join(' ')}'`] : []),
    ];
  });
  return lines.join('\n');
}

/** A script that completes commands, options and hosts, and otherwise file names. */
export function completionScript(shell: Shell, outline: Outline): string {
  if (shell === 'fish') return forFish(outline);
  return (shell === 'zsh' ? ZSH_AS_BASH : '') + forBash(outline);
}
