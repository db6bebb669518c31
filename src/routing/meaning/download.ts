import fs from 'node:fs';
import path from 'node:path';
import type { Context, Progress } from '../../store/context.js';
import { messageOf, SkillwrightError, systemCode } from '../../store/errors.js';
import { lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { type Choice, needsDownload, OPTIONAL_FILES, REQUIRED_FILES, WEIGHT_FILES } from './model.js';

/** The runtime cannot load a larger model. */
const MAX_FILE_BYTES = 2 ** 30;
const OTHER_DOWNLOAD_MS = 600_000;
const KILOBYTE = 1024;

/** The hub's own variable names a mirror, which is the user's choice and often on a private network. */
export const hubAddress = ({ env }: Context): string =>
  (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');

/** Saves one file, and says whether the hub had it. */
async function save(url: string, target: string, report: (done: number, total: number) => void): Promise<boolean> {
  const response = await fetch(url);
  if (response.status === 404) return false;
  if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
  const total = Number(response.headers.get('content-length'));
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  fs.writeFileSync(target, '');
  let done = 0;
  for await (const chunk of response.body) {
    done += chunk.length;
    if (Math.max(done, total) > MAX_FILE_BYTES) throw new Error('it is larger than 1 GB');
    fs.appendFileSync(target, chunk);
    report(done, Math.max(done, total));
  }
  return true;
}

async function saveAll(base: string, folder: string, progress?: Progress): Promise<void> {
  const get = (file: string): Promise<boolean> =>
    save(`${base}/${file}`, path.join(folder, file), (done, total) =>
      progress?.(`Downloading ${file}, in kB`, Math.round(done / KILOBYTE), Math.round(total / KILOBYTE)),
    );
  for (const file of REQUIRED_FILES) if (!(await get(file))) throw new Error(`it has no ${file}`);
  for (const file of OPTIONAL_FILES) await get(file);
  for (const file of WEIGHT_FILES) if (await get(file)) return;
  throw new Error('it has neither ONNX nor safetensors weights');
}

/** Copies a hub model into our home, whole or not at all. The caller has the user's consent. */
export function downloadModel(context: Context, choice: Choice, progress?: Progress): Promise<void> {
  const partial = `${choice.folder}.partial`;
  const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true });
  const download = async (): Promise<void> => {
    if (!needsDownload(choice)) return;
    try {
      remove(partial);
      await saveAll(`${hubAddress(context)}/${choice.name}/resolve/main`, partial, progress);
      remove(choice.folder);
      fs.renameSync(partial, choice.folder);
    } catch (error) {
      remove(partial);
      // The disk's refusal has a next step of its own. What the network refuses comes wrapped by `fetch`.
      if (systemCode(error)) throw error;
      throw new SkillwrightError({
        code: 'model_download_failed',
        kind: 'problem',
        message: `${choice.name} could not be downloaded: ${messageOf((error as Error).cause ?? error)}.`,
        hint: 'Check its name and the connection. HF_ENDPOINT names a mirror, and a folder with the model will do too.',
      });
    }
  };
  return withLock(lockPath(context, 'model-download'), download, OTHER_DOWNLOAD_MS);
}
