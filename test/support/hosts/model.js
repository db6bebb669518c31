import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { PROTOCOLS } from './protocols.js';

/** Every string in the data, one a line. */
function textOf(data) {
  if (typeof data === 'string') return data;
  return Object.values(data ?? {})
    .map(textOf)
    .filter(Boolean)
    .join('\n');
}

/** A host also asks for titles and summaries, which come without tools. */
const isTurn = (body) =>
  body.tools?.length > 0 || [body.input].flat().some((item) => item?.type === 'additional_tools');

function send(response, answer, status = 200) {
  const isStream = typeof answer === 'string';
  response.writeHead(status, { 'content-type': isStream ? 'text/event-stream' : 'application/json' });
  response.end(isStream ? answer : JSON.stringify(answer));
}

/**
 * A model that speaks the Anthropic, OpenAI Responses and Gemini protocols. `address` is a socket's path, or by
 * default a free port on loopback. It never keeps the process alive.
 *
 * `play(script)` sets the replies and starts a new `requests`, of `{url, body, text}` for each turn of an agent.
 * A script is a list of replies, or one function from a request to its reply; where it has none, the reply is "Done."
 * A reply is `{text}`, `{tool, input}`, `{status}` for an HTTP error, or a function of the request, and may give
 * `tokens: {input, output}`. Requests without tools go in `asides`, and the second script answers those.
 */
export async function startModel(address = { host: '127.0.0.1', port: 0 }) {
  let scripts;
  let replies = 0;
  const model = {
    play(script = [], asideScript = []) {
      scripts = { requests: script, asides: asideScript };
      Object.assign(model, { requests: [], asides: [] });
    },
    close: () => server.close().closeAllConnections(),
  };

  async function answer(incoming, response) {
    const bytes = await buffer(incoming);
    const { url } = incoming;
    if (/count_?tokens/i.test(url)) return send(response, { input_tokens: 1000, totalTokens: 1000 });
    const protocol = PROTOCOLS.find(({ path }) => path.test(url));
    if (!protocol || incoming.method !== 'POST') return send(response, {}, 404);

    const body = JSON.parse(incoming.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes);
    const request = { url, body, text: textOf(body) };
    const lane = isTurn(body) ? 'requests' : 'asides';
    const place = model[lane].push(request) - 1;
    const line = Array.isArray(scripts[lane]) ? scripts[lane][place] : scripts[lane];
    const reply = (typeof line === 'function' ? await line(request) : line) ?? { text: 'Done.' };
    if (!reply.status) return send(response, protocol.spell(reply, ++replies, request));
    const error = { type: 'invalid_request_error', code: reply.status, message: 'The script says to fail.' };
    return send(response, { type: 'error', error }, reply.status);
  }

  const server = http.createServer(answer).listen(address).unref();
  await once(server, 'listening');
  if (typeof address !== 'string') model.url = `http://127.0.0.1:${server.address().port}`;
  model.play();
  return model;
}
