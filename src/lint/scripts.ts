import path from 'node:path';
import type { Page } from './page.js';

export type Language = 'javascript' | 'python' | 'bash' | 'zsh';

/** What a parser said of a script: nothing, a fault, or that there was no parser to ask. */
export type Syntax = { fault?: { message: string; line: number }; unchecked?: string };

export interface Script {
  /** From the skill's folder. */
  route: string;
  page: Page;
  mode: number;
  /** Its first line, if that begins with `#!`, with any carriage return. */
  shebang?: string;
  language?: Language;
  /** Set by `checkSyntax`, which takes the scripts of many skills at once. */
  syntax?: Syntax;
}

const BY_EXTENSION: Record<string, Language> = {
  '.js': 'javascript',
  '.mjs': 'javascript',
  '.cjs': 'javascript',
  '.py': 'python',
  '.sh': 'bash',
  '.bash': 'bash',
  '.zsh': 'zsh',
};
const BY_PROGRAM: Record<string, Language> = {
  node: 'javascript',
  python: 'python',
  sh: 'bash',
  bash: 'bash',
  dash: 'bash',
  zsh: 'zsh',
};
/** Code in these folders is material to copy or fill in, and often no program as it stands. */
const MATERIAL = /(?:^|\/)(?:assets|templates?|examples?|references?|evals|fixtures)\//;

export function isScript(route: string, { text }: Page): boolean {
  return !MATERIAL.test(route) && (path.extname(route) in BY_EXTENSION || text.startsWith('#!'));
}

/** The program that a shebang starts, looking past `env` and its options. */
export function programOf(shebang: string): string | undefined {
  const words = shebang.slice(2).trim().split(/\s+/);
  return words.map((word) => path.posix.basename(word)).find((word) => word !== 'env' && !/^-|=/.test(word));
}

export function scriptOf(route: string, page: Page, mode: number): Script {
  const shebang = /^#![^\n]*/.exec(page.text)?.[0];
  const program = programOf(shebang ?? '')?.replace(/[\d.]+$/, '') ?? '';
  const extension = path.extname(route);
  // Node also runs TypeScript, which our parser does not read.
  const byProgram = Object.hasOwn(BY_PROGRAM, program) && !extension.endsWith('ts') ? BY_PROGRAM[program] : undefined;
  return { route, page, mode, shebang, language: byProgram ?? BY_EXTENSION[extension] };
}
