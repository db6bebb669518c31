import type { Mapping } from '../files/data.js';
import type { Defect } from './host.js';

/** What a key's value must be: text, a yes or no, text or a list of it, a mapping, or one of some words. */
export type KeyShape = 'text' | 'flag' | 'texts' | 'mapping' | readonly string[];

/** Programs that a skill needs: every one of `all`, and one of `any`. */
export interface Programs {
  all: string[];
  any: string[];
}

/** What a host makes of a skill's file, beyond the specification. */
export interface Profile {
  /** The frontmatter keys of its own. */
  keys?: Record<string, KeyShape>;
  /** The defects with which it still lists a skill, but without its description. */
  misreads?: readonly Defect[];
  /** It ends the frontmatter at three dashes even in the middle of a line. */
  cutsAtDashes?: true;
  /** It reads `agents/openai.yaml`. */
  readsOpenAiFile?: true;
  /** Parts of a path, with `/`, below which it overwrites skills on every update. */
  managedFolders?: readonly string[];
  /** Its cache of plugins, from its home, laid out as `market/plugin/version`. */
  pluginCache?: string;
  /** The programs that a frontmatter asks for in this host's terms. */
  programs?: (frontmatter: Mapping) => Programs;
}
