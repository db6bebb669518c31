// Which embedding model the user has chosen, and whether it is here.
import fs from 'node:fs';
import path from 'node:path';
import { settingPath } from '../../settings/load.js';
import type { Settings } from '../../settings/schema.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { hashName } from '../../text/hash.js';

/** What `default` stands for. docs/model.md says why. */
const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export const REQUIRED_FILES = ['config.json', 'tokenizer.json'];
export const OPTIONAL_FILES = ['tokenizer_config.json', '1_Pooling/config.json'];
/** The quickest first. */
export const WEIGHT_FILES = [
  'onnx/model_quantized.onnx',
  'onnx/model.onnx',
  'model_quantized.onnx',
  'model.onnx',
  'model.safetensors',
];
const SAMPLE_BYTES = 4096;

export interface Choice {
  name: string;
  folder: string;
  /** It is named on Hugging Face, and the folder is our copy. */
  isOnHub: boolean;
}

export interface Model extends Choice {
  weights: string;
  /** The same wherever these weights lie. It names the vectors that were made with them. */
  key: string;
}

export function chosenModel(context: Context, { routing }: Settings): Choice | undefined {
  const variable = context.env.SKILLWRIGHT_EMBEDDING_MODEL?.trim();
  const typed = variable || routing.model.trim();
  if (typed === '' || typed === 'none') return undefined;
  const name = typed === 'default' ? DEFAULT_MODEL : typed;
  const folder = variable ? resolvePath(context, name) : settingPath(context, name);
  const isOnHub = typed === 'default' || (HUB_NAME.test(name) && !fs.existsSync(folder));
  return { name, isOnHub, folder: isOnHub ? path.join(context.home, 'models', name) : folder };
}

function keyOf(weights: string): string {
  const descriptor = fs.openSync(weights, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const sample = Buffer.alloc(SAMPLE_BYTES);
    fs.readSync(descriptor, sample, 0, SAMPLE_BYTES, size >> 1);
    return hashName(`${size} ${sample.toString('latin1')}`);
  } finally {
    fs.closeSync(descriptor);
  }
}

const weightsIn = (folder: string): string | undefined =>
  WEIGHT_FILES.map((file) => path.join(folder, file)).find((file) => fs.existsSync(file));

function lackingIn(folder: string): string | undefined {
  if (!fs.existsSync(folder)) return 'does not exist';
  const absent = REQUIRED_FILES.find((file) => !fs.existsSync(path.join(folder, file)));
  if (absent) return `has no ${absent}`;
  return weightsIn(folder) ? undefined : 'has neither onnx/model.onnx nor model.safetensors';
}

export const needsDownload = ({ isOnHub, folder }: Choice): boolean => isOnHub && lackingIn(folder) !== undefined;

export function findModel(choice: Choice): Model {
  const { name, folder, isOnHub } = choice;
  const lacking = lackingIn(folder);
  if (lacking) {
    throw new SkillwrightError({
      code: 'model_missing',
      kind: 'blocked',
      message: `The embedding model ${isOnHub ? `${name} has not been downloaded` : `folder ${folder} ${lacking}`}, so routing goes by words alone.`,
      hint: isOnHub
        ? 'Download it once with `skillwright route --allow network "any task"`.'
        : 'Correct SKILLWRIGHT_EMBEDDING_MODEL or the setting routing.model.',
    });
  }
  const weights = weightsIn(folder) as string;
  return { ...choice, weights, key: keyOf(weights) };
}
