import fs from 'node:fs';
import path from 'node:path';
import type { HostId } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import type { Severity } from './severity.js';

export const CONFIG_FILE = '.skillwright-lint.yaml';

/** What a project file may set. */
export interface ProjectRules {
  rules: Partial<Record<string, Severity | 'off'>>;
  budgets: { lines: number; tokens: number; description?: number };
  /** Headings that every skill must have. */
  sections: string[];
  /** Patterns for the absolute paths, with `/`, of skills to pass over. */
  ignore: string[];
}

/** All that decides a skill's findings besides the skill itself. */
export interface LintConfig extends ProjectRules {
  host?: HostId;
  hasRunBits: boolean;
}

export const DEFAULT_BUDGETS = { lines: 500, tokens: 5000 };

export function defaultConfig({ platform }: Context, host?: HostId): LintConfig {
  return { rules: {}, budgets: DEFAULT_BUDGETS, sections: [], ignore: [], host, hasRunBits: platform !== 'win32' };
}

/** The nearest YAML file of that name, or its `.yml` twin, from the folder up to the top of its repository. */
export function nearestFile(start: string, name: string): string | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    const file = [name, name.replace(/\.yaml$/, '.yml')].map((one) => path.join(folder, one)).find(fs.existsSync);
    if (file || folder === path.dirname(folder) || fs.existsSync(path.join(folder, '.git'))) return file;
  }
}
