import path from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that the product takes from the outside world. The faces make one and pass it down. */
export interface Context {
  /** Our own folder: `$SKILLWRIGHT_HOME`, by default `~/.skillwright`. */
  home: string;
  /** The user's home folder. */
  userHome: string;
  cwd: string;
  env: Environment;
  platform: NodeJS.Platform;
  /** Folders of skills to use in place of discovery. Empty means discover. */
  roots: readonly string[];
  /** Milliseconds since the epoch. */
  now: () => number;
  /** Hears of each append to a ledger, so that a face can bring that ledger's views up to date. */
  onAppend?: (folder: string, events: readonly { type: string; data: unknown }[]) => void;
}

/** How long work tells its caller how far it is. */
export type Progress = (label: string, done: number, total: number) => void;

/** Some editors give `c:\work` for what Windows itself calls `C:\work`, and paths are compared as text. */
const withUpperDrive = (file: string): string => file.replace(/^[a-z]:/, (drive) => drive.toUpperCase());

export function createContext(given: Partial<Context> = {}): Context {
  const { env = process.env, platform = process.platform, cwd = process.cwd(), now = Date.now } = given;
  // Loading node:os costs the hook a share of its budget, and the variable is nearly always there.
  const userHome =
    given.userHome ??
    (env[platform === 'win32' ? 'USERPROFILE' : 'HOME'] || process.getBuiltinModule('node:os').homedir());
  const home = given.home ?? (env.SKILLWRIGHT_HOME || path.join(userHome, '.skillwright'));
  const resolve = (typed: string): string => resolvePath({ cwd, userHome }, typed);
  return {
    home: resolve(home),
    // A HOME that ends in a slash would not be known in the text that names it.
    userHome: resolve('~'),
    cwd: withUpperDrive(cwd),
    env,
    platform,
    roots: (given.roots ?? []).map(resolve),
    now,
  };
}

/** Makes a path that a user typed absolute, reading a leading `~` as their home. */
export function resolvePath({ cwd, userHome }: Pick<Context, 'cwd' | 'userHome'>, typed: string): string {
  return withUpperDrive(path.resolve(cwd, /^~(?:$|[\\/])/.test(typed) ? path.join(userHome, typed.slice(1)) : typed));
}
