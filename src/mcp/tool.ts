import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { explain } from '../store/errors.js';
import { validate } from '../store/schema.js';

/** A tool as the server lists and calls it. All of them only read. */
export interface ServedTool {
  listing: Tool;
  call: (input: unknown) => Promise<CallToolResult>;
}

interface ToolDefinition<Input extends z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** Claude Code shows the model only the names of tools without this. */
  alwaysLoaded?: true;
  run: (input: z.output<Input>) => string | Promise<string>;
}

/** A failure comes back as a result that the model can read and act on. */
export function defineTool<Input extends z.ZodObject>({
  name,
  description,
  input,
  alwaysLoaded,
  run,
}: ToolDefinition<Input>): ServedTool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    listing: {
      name,
      description,
      inputSchema: inputSchema as Tool['inputSchema'],
      annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
      ...(alwaysLoaded && { _meta: { 'anthropic/alwaysLoad': true } }),
    },
    async call(given) {
      try {
        const checked = validate(input, given ?? {}, {
          source: 'The input',
          code: 'invalid_input',
          hint: 'Correct it and call again.',
        });
        return { content: [{ type: 'text', text: await run(checked) }] };
      } catch (error) {
        const { code, message, hint } = explain(error);
        return { isError: true, content: [{ type: 'text', text: `${message} ${hint} (${code})` }] };
      }
    },
  };
}
