import { once } from 'node:events';
import { openInBrowser } from '../../web/browser.js';
import { interruptible } from '../interrupt.js';
import { wholeNumber } from '../options.js';
import type { Define } from '../session.js';
import { style } from '../terminal.js';

const EXAMPLES = `
With --dry-run it shows everything and changes nothing.

Examples:
  skillwright ui
  skillwright ui --port 4747 --no-open`;

export const define: Define = (command, session) => {
  command
    .description('open the dashboard in your browser')
    .option('--port <n>', 'listen on this port of 127.0.0.1 (default: any free one)', wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address')
    .option('--workspace <dir>', 'also show this workspace')
    .addHelpText('after', EXAMPLES)
    .action(({ port = 0, open, workspace }: { port?: number; open: boolean; workspace?: string }) =>
      interruptible(async (signal) => {
        const { startDashboard } = await import('../../web/server.js');
        const { context, options } = session;
        const { url, entrance, close } = await startDashboard({ context, dryRun: options.dryRun, workspace }, port);
        const advice = style.dim('The address holds its key, so keep it to yourself. Press Ctrl-C to stop.');
        session.present({ url }, () => `The dashboard is at ${style.bold(url)}\n${advice}`);
        if (open) openInBrowser(context, entrance);
        if (!signal.aborted) await once(signal, 'abort');
        await close();
      }),
    );
};
