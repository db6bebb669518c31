import type { BundleFile } from '../files/bundle.js';
import type { Context } from '../store/context.js';
import { REDACTED } from '../text/redact.js';
import type { Profile } from './profile.js';
import type { RunOutput } from './run.js';

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Anything shorter is a placeholder, and likely to be a word of an answer too. */
const SHORTEST_KEY = 12;

/** A run inherits this machine's keys and may print them. Whatever their shape, they go no further than here. */
export function withoutKeys({ env }: Context, { keyVariable }: Profile, output: RunOutput): RunOutput {
  const keys = Object.keys(env)
    .filter((name) => name === keyVariable || SECRET_NAME.test(name))
    .map((name) => env[name] ?? '')
    .filter((key) => key.length >= SHORTEST_KEY);
  if (keys.length === 0) return output;
  const clean = (text: string): string => keys.reduce((left, key) => left.replaceAll(key, REDACTED), text);
  const cleanFile = (file: BundleFile): BundleFile =>
    keys.some((key) => file.content.includes(key))
      ? { ...file, content: Buffer.from(clean(file.content.toString('latin1')), 'latin1') }
      : file;
  const { files, ...rest } = output;
  const cleaned = JSON.parse(JSON.stringify(rest), (_, value) => (typeof value === 'string' ? clean(value) : value));
  return { ...cleaned, files: files.map(cleanFile) };
}
