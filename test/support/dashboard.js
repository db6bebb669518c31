import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** Starts the real `ui` for this user until the test ends. `call` gives an answer with its HTTP status as `http`. */
export async function openDashboard(user, ...args) {
  const child = user.start('ui', '--json', '--no-open', ...args);
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    return (await exited)[0];
  };
  onTestFinished(stop);
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url = new URL(JSON.parse(line).url);
  const headers = { Authorization: `Bearer ${url.searchParams.get('token')}` };
  async function call(name, input) {
    const post = input && { method: 'POST', body: JSON.stringify(input) };
    const response = await fetch(`${url.origin}/api/${name}`, { headers, ...post });
    return { ...(await response.json()), http: response.status };
  }
  return { url, headers, call, stop, pid: child.pid };
}
