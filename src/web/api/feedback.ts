import * as z from 'zod';
import { giveFeedback } from '../../gate/feedback.js';
import { endpoint } from './desk.js';

const skills = z.array(z.string()).optional();

export const feedback = endpoint(
  z.object({ prompt: z.string(), kind: z.enum(['task', 'simple']).optional(), right: skills, wrong: skills }),
  ({ context }, given) => giveFeedback(context, given),
);
