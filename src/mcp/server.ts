import { INVALID_PARAMS, ProtocolError, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { HostId } from '../hosts/host.js';
import { toolNameIn } from '../hosts/mcp-names.js';
import { SkillServer } from '../library/serve.js';
import { LiveRouter } from '../routing/live.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import { VERSION } from '../store/installation.js';
import { oneLine } from '../text/format.js';
import { corpusTools } from './corpus-tools.js';
import { wellFormedLines } from './lines.js';
import { loaderTools, servedNames, skillTools } from './skill-tools.js';
import type { ServedTool } from './tool.js';

export interface ServeOptions {
  /** Follow this host's switches, and name the tools as it does. */
  host?: HostId;
  tools?: 'search' | 'per-skill';
  /** Also serve the corpus of the workspace in this folder. */
  workspace?: string;
}

const WATCH_EVERY_MS = 2000;

/** Codex keeps 250 characters of this and shows the model no tool, so it must name them in full. */
function instructionsFor(host: HostId | undefined): string {
  const [find, load] = ['find_skills', 'load_skill'].map((tool) => toolNameIn(host, tool));
  return `The user has more skills than are listed. Before a task, call ${find}({task}); if one fits, ${load}({skill}) and follow it. For one the user names, use load_explicit_skill.`;
}

function createServer(
  context: Context,
  router: LiveRouter,
  skills: SkillServer,
  extra: ServedTool[],
  { host, tools: mode }: ServeOptions,
): Server {
  const capabilities = { tools: { listChanged: true }, prompts: { listChanged: true } };
  const server = new Server(
    { name: 'skillwright', version: VERSION },
    { capabilities, instructions: instructionsFor(host) },
  );
  const fixed = [...skillTools(context, router, skills, host), ...extra];
  /** Whether what the client was given is out of date. */
  let hasChanged: (() => boolean) | undefined;
  const listed = (): SkillServer => {
    hasChanged ??= skills.watch();
    return skills;
  };
  const loaders = (): ServedTool[] => (mode === 'per-skill' ? loaderTools(listed()) : []);
  const prompts = (): ReturnType<typeof servedNames> => servedNames(listed().available().explicit);

  server.setRequestHandler('tools/list', () => ({ tools: [...fixed, ...loaders()].map(({ listing }) => listing) }));
  server.setRequestHandler('tools/call', ({ params }) => {
    const isNamed = ({ listing }: ServedTool): boolean => listing.name === params.name;
    const tool = fixed.find(isNamed) ?? loaders().find(isNamed);
    if (!tool) throw new ProtocolError(INVALID_PARAMS, `There is no tool "${params.name}".`);
    return tool.call(params.arguments);
  });
  server.setRequestHandler('prompts/list', () => ({
    prompts: Array.from(prompts(), ([name, { description }]) => ({
      name,
      description: oneLine(description),
      arguments: [{ name: 'task', description: 'What to use the skill for.', required: false }],
    })),
  }));
  server.setRequestHandler('prompts/get', ({ params }) => {
    try {
      const text = skills.load(prompts().get(params.name)?.id ?? params.name, { namedByUser: true });
      const task = params.arguments?.task ? `\n\nThe task: ${params.arguments.task}` : '';
      return { messages: [{ role: 'user', content: { type: 'text', text: text + task } }] };
    } catch (error) {
      const { message, hint } = explain(error);
      throw new ProtocolError(INVALID_PARAMS, `${message} ${hint}`);
    }
  });

  const watch = setInterval(() => {
    const announce = async (): Promise<void> => {
      if (!hasChanged?.()) return;
      hasChanged = undefined;
      await Promise.all([server.sendPromptListChanged(), mode === 'per-skill' && server.sendToolListChanged()]);
    };
    // A library that cannot be read is reported to the next request.
    Promise.all([announce(), router.prepare()]).catch(() => undefined);
  }, WATCH_EVERY_MS).unref();
  server.onclose = () => clearInterval(watch);
  return server;
}

/** Serves the library over standard input and output, in both protocol eras, until the client goes. */
export function serve(context: Context, options: ServeOptions): void {
  const router = new LiveRouter(context);
  const skills = new SkillServer(context, options.host);
  const extra = options.workspace === undefined ? [] : corpusTools(context, options.workspace);
  const transport = new StdioServerTransport(wellFormedLines(process.stdin, process.stdout), process.stdout);
  serveStdio(() => createServer(context, router, skills, extra, options), { transport });
}
