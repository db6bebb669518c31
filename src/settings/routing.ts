import * as z from 'zod';
import { flag, section } from './fields.js';

export const routingSettings = () => ({
  routing: section({
    model: z
      .string()
      .default('none')
      .describe('An embedding model: none, default, a name on Hugging Face, or a folder.'),
    learn: flag(true).describe('Whether the router learns from the skills that were loaded in your transcripts.'),
  }),
});
