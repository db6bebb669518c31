import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { COMMAND } from './user.js';

/** The official client, connected to the real `serve`. `call` gives a tool's text and whether it failed. */
export async function connectClient(user, args = [], mode = 'legacy') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const [command, words] = user.nodeLine([COMMAND, 'serve', ...args]);
  await client.connect(new StdioClientTransport({ command, args: words, env: user.env, cwd: user.project }));
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  };
  return { client, call };
}
