import * as z from 'zod';
import { section } from './fields.js';

export const OCCURRENCES = { least: 2, most: 1000 };

export const evolveSettings = () => ({
  mine: section({
    occurrences: z
      .int()
      .min(OCCURRENCES.least)
      .max(OCCURRENCES.most)
      .default(3)
      .describe('In how many separate conversations work must recur to be proposed.'),
    exclude: z
      .preprocess(
        (value) => value ?? {},
        z.record(z.string().min(1), z.string().min(1), 'expected lines of "domain: skill"'),
      )
      .prefault({})
      .describe('Domains that are never proposed, each with the skill that owns it.'),
  }),
});
