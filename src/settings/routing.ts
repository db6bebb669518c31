import { flag, section } from './fields.js';

export const routingSettings = {
  routing: section({
    learn: flag(true).describe('Whether the router learns from the skills that were loaded in your transcripts.'),
  }),
};
