import * as z from 'zod';
import { parseHost } from '../../hosts/table.js';
import { LiveRouter } from '../../routing/live.js';
import { endpoint } from './desk.js';

const promptSchema = z.object({ prompt: z.string(), host: z.string().optional() });

let router: LiveRouter | undefined;

export const route = endpoint(promptSchema, ({ context }, { prompt, host }) => {
  router ??= new LiveRouter(context);
  return router.route(prompt, { host: host === undefined ? undefined : parseHost(host) });
});
