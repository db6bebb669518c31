import type { Command } from 'commander';
import type { Permission } from '../settings/permissions.js';
import { type Context, createContext } from '../store/context.js';
import type { ErrorKind, SkillwrightError } from '../store/errors.js';
import { style, write } from './terminal.js';

/** What each file in `commands/` exports as `define`: it gives the command its options and its action. */
export type Define = (command: Command, session: Session) => void;

/** The options that every command takes. One that writes anything must honour `dryRun`. */
export interface SharedOptions {
  json: boolean;
  dryRun: boolean;
  yes: boolean;
  allow: Permission[];
}

const EXIT_STATUS: Record<ErrorKind | 'fine', number> = { fine: 0, problem: 1, input: 2, blocked: 3 };

/** One run of the command line: where its input comes from and its one answer goes. */
export class Session {
  exitStatus = 0;
  /** What this run has added to ledgers, by their folders. */
  readonly appended = new Map<string, { type: string; data: unknown }[]>();

  constructor(
    private readonly program: Command,
    private readonly json: boolean,
  ) {}

  get options(): SharedOptions {
    const { dryRun = false, yes = false, allow = [] } = this.program.opts<Partial<SharedOptions>>();
    return { json: this.json, dryRun, yes, allow };
  }

  get context(): Context {
    return {
      ...createContext({ roots: this.program.opts<{ root?: string[] }>().root }),
      onAppend: (folder, events) => this.appended.set(folder, (this.appended.get(folder) ?? []).concat(events)),
    };
  }

  /** Gives the answer: `data` under --json, and otherwise the text. A buffer is JSON already. Call it once. */
  present(data: object, text: () => string, outcome: ErrorKind | 'fine' = 'fine'): void {
    this.exitStatus = EXIT_STATUS[outcome];
    if (!this.json) write(process.stdout, text());
    else for (const part of [Buffer.isBuffer(data) ? data : JSON.stringify(data), '\n']) process.stdout.write(part);
  }

  fail({ code, message, hint, kind, cause }: SkillwrightError): void {
    if (process.env.SKILLWRIGHT_DEBUG && cause instanceof Error) write(process.stderr, String(cause.stack));
    if (this.json) this.present({ error: { code, message, hint } }, () => message);
    else write(process.stderr, `${style.red('Error:')} ${message}\n${hint}`);
    this.exitStatus = EXIT_STATUS[kind];
  }
}
