import { parseHost } from '../../hosts/table.js';
import type { ServeOptions } from '../../mcp/server.js';
import { oneOf } from '../options.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  command
    .description('serve the library to a host over MCP, read-only')
    .option('--host <host>', "follow this host's switches, and word the instructions for it", parseHost)
    .option(
      '--tools <kind>',
      'search, or per-skill to add a loader for each skill of a small library',
      oneOf(['search', 'per-skill']),
    )
    .option('--workspace <dir>', "also serve this workspace's corpus, as the tool query_corpus")
    .addHelpText(
      'after',
      '\nHosts start this themselves once you have run `skillwright connect`.\n\nExample:\n  skillwright serve --host codex',
    )
    .action(async (options: ServeOptions) => {
      const { serve } = await import('../../mcp/server.js');
      serve(session.context, options);
    });
};
