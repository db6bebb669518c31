// Hosts that are known from their documentation alone.
import { stringsAt } from '../../files/data.js';
import type { Profile } from '../profile.js';

export const cursorProfile: Profile = { keys: { paths: 'texts', 'disable-model-invocation': 'flag' } };

const OPENCLAW_NAMES = ['openclaw', 'clawdbot', 'clawdis'];

export const openclawProfile: Profile = {
  keys: { version: 'text', homepage: 'text', 'user-invocable': 'flag', 'disable-model-invocation': 'flag' },
  programs(frontmatter) {
    const at = (key: string): string[] =>
      OPENCLAW_NAMES.flatMap((name) => stringsAt(frontmatter, 'metadata', name, 'requires', key));
    return { all: at('bins'), any: at('anyBins') };
  },
};

export const hermesProfile: Profile = { keys: { version: 'text', author: 'text', platforms: 'texts' } };
