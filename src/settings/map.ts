import * as z from 'zod';
import { flag, list, section } from './fields.js';

/** Among the sources of the catalogue, the entries that ship with Skillwright. */
export const STARTER_SOURCE = 'starter';

const DEFAULT_SOURCES = [
  STARTER_SOURCE,
  'https://raw.githubusercontent.com/quemsah/awesome-claude-plugins/HEAD/README.md',
  'anthropics/claude-plugins-official',
];

export const mapSettings = () => ({
  map: section({
    categories: z
      .preprocess((value) => value ?? {}, z.record(z.string().trim().min(1), list()))
      .prefault({})
      .describe('Your own categories for `list --tree`, each with the words that put a skill in it.'),
  }),
  recommend: section({
    unasked: flag(true).describe('Whether the hook may pass on a skill that you do not have, when none of yours fits.'),
    sources: list()
      .prefault(DEFAULT_SOURCES)
      .describe('What `recommend --refresh` reads: rankings, plugin marketplaces and well-known indexes.'),
    githubApi: z.url().default('https://api.github.com').describe('The API that `recommend --online` searches.'),
  }),
});
