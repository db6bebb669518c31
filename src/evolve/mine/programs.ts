// What is known of common programs: which words name the job that they do, and how much that job says about a task.
import { lastPart } from '../../hosts/records.js';
import type { Invocation } from './shell.js';

/**
 * `idle` is never a step. `look` changes nothing, and is a step only beside real work.
 * `routine` is part of any day's work, so it takes the wording to make a chore of it. `special` is all the rest.
 */
export const TIERS = ['idle', 'look', 'routine', 'special'] as const;
export type Tier = (typeof TIERS)[number];

const anyOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/,\s*/).join('|')})$`);

const HAS_SUBCOMMAND =
  anyOf(`git, hg, svn, jj, npm, pnpm, yarn, bun, deno, cargo, go, pip, uv, poetry, conda, gem, bundle,
  composer, dotnet, mvnw?, gradlew?, make, just, task, rake, rails, mix, swift, flutter, docker, docker-compose, podman, kubectl,
  helm, terraform, tofu, pulumi, systemctl, brew, apt, apt-get, dnf, openssl, alembic, prisma, dbt, flyctl, fly, vercel, heroku,
  wrangler, firebase, fastlane, certbot, vault, gsutil, rclone, restic, gh, glab, aws, gcloud, az, manage.py, artisan`);
/** These name only an area, and the word after them names the job. */
const HAS_SECOND_WORD =
  anyOf(`(?:gh|glab|aws|gcloud|az) \\S+, (?:npm|pnpm|yarn|bun) run, kubectl (?:rollout|create|config|set),
  (?:docker|podman) (?:compose|image|system|volume|buildx), git (?:submodule|worktree|bisect), go (?:mod|tool)`);
const INTERPRETER = anyOf('python, node, tsx, ts-node, bash, sh, zsh, pwsh, ruby, perl, php, rscript');
/** Options before a subcommand that take a value, which is then no subcommand. */
const TAKES_VALUE = /^(?:-[CcnfprR]|--(?:namespace|context|profile|region|project|prefix|filter|cwd|file|repo))$/;

const IDLE =
  anyOf(`cd, pushd, popd, ls, ll, dir, tree, pwd, echo, printf, cat, bat, head, tail, less, more, nl, wc, sed, which,
  whereis, command, whoami, type, file, stat, date, sleep, true, false, test, \\[+, export, set, source, \\., for, while, until, read, if, elif, done, fi, [)}]?,
  clear, printenv, uname, hostname, man, history, sort, uniq, cut, tr, column, tee, basename, dirname, realpath, get-content,
  get-childitem, set-location, git, git (?:status|rev-parse|remote|config|ls-files)`);
const LOOK = anyOf(`e?grep, jq, rg, ag, ack, find, fd, diff, select-string, ps, top, env, docker (?:compose )?ps,
  git (?:log|diff|show|blame|branch|grep|shortlog|describe|reflog), (?:npm|pnpm|yarn|pip|brew) (?:ls|list|show|view|info), \\S+ status`);
const ROUTINE =
  anyOf(`git (?:add|commit|push|pull|fetch|checkout|switch|stash|restore), mkdir, touch, cp, mv, rm, chmod,
  (?:npm|pnpm|yarn|bun|pip|uv|poetry|bundle)(?: (?:install|i|ci|add|sync))?, pytest, unittest, jest, vitest, mocha, rspec, phpunit,
  tsc, mypy, pyright, eslint, ruff, flake8, black, isort, prettier, biome, gofmt, pre-commit, make, python, node, bash, sh, awk, df, du, free, uptime, lsof, docker (?:logs|images),
  kubectl (?:get|describe|logs), gh (?:pr|issue|run) (?:list|view|diff|checks),
  (?:npm|pnpm|yarn|bun|deno|cargo|go|dotnet|mvnw?|gradlew?|make|just|mix|swift|rake) (?:test|build|check|lint|typecheck|vet|clippy|fmt|format|dev|start|run)`);
const CHANGES_FILES = /^-(?:delete|exec)$/;

export const isBareWord = (word: string): boolean => /^[a-z][\w:-]{0,30}$/i.test(word);

/** Dates, versions and other numbers differ from one time to the next. */
export const withoutNumbers = (text: string): string => text.replace(/\d[\d._-]*\d|\d/g, '#');

/** The program with the words that say which job it does, such as `git tag`, and the arguments that remain. */
export function jobOf({ program: typed, args }: Invocation): { name: string; rest: string[] } {
  const program = typed.replace(/^(python|pip)[\d.]+$/, '$1');
  const script = INTERPRETER.test(program) ? args.findIndex((word) => /^[^\s-]\S*\.\w{1,4}$|^artisan$/.test(word)) : -1;
  if (script >= 0 && !args.slice(0, script).some((word) => /^-[ce]$/.test(word)))
    return jobOf({
      program: lastPart(args[script] as string).toLowerCase(),
      args: args.slice(script + 1),
    });
  let name = program;
  const rest = [...args];
  for (const takesWord of [HAS_SUBCOMMAND, HAS_SECOND_WORD]) {
    const place = rest.findIndex((word, at) => isBareWord(word) && !TAKES_VALUE.test(rest[at - 1] ?? ''));
    if (!takesWord.test(name) || place < 0) break;
    name += ` ${rest.splice(place, 1)[0]}`;
  }
  return { name: name.replace(/^(npm|pnpm|yarn|bun) run /, '$1 ').replace('docker-compose', 'docker compose'), rest };
}

/** The file that a command only writes or edits, which is what another host would do with a tool. */
export function editedBy({ program, args, savedTo }: Invocation): string | undefined {
  if (/^(?:cat|echo|printf)$/.test(program)) return savedTo;
  return /^(?:sed|perl)$/.test(program) && args.some((word) => /^-p?i|^--in-place/.test(word))
    ? args.at(-1)
    : undefined;
}

export function tierOf(name: string, { args, savedTo }: Invocation): Tier {
  if (args.some((word) => word === '--help') || (args.length === 1 && args[0] === '--version')) return 'idle';
  if (name === 'find' && args.some((word) => CHANGES_FILES.test(word))) return 'special';
  if (IDLE.test(name)) return savedTo ? 'routine' : 'idle';
  if (name === 'git branch' && args.some((word) => /^(?:-d|--delete)$/i.test(word))) return 'special';
  if (LOOK.test(name)) return savedTo ? 'special' : 'look';
  return ROUTINE.test(name) ? 'routine' : 'special';
}
