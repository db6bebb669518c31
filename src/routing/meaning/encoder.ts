// Turns texts into vectors of length one, with the chosen model.
import os from 'node:os';
import path from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { readData } from '../../files/parse.js';
import { readBytes, readText } from '../../files/read.js';
import { messageOf, SkillwrightError } from '../../store/errors.js';
import { forEachTranslation } from '../../text/glossary.js';
import { readBert } from './bert.js';
import type { Model } from './model.js';
import { loadRuntime } from './runtime.js';
import { normalised } from './similarity.js';

export interface Encoder {
  encode: (texts: readonly string[]) => Promise<Float32Array[]>;
  /** False for a text of which nothing would reach the model, such as Chinese that the glossary lacks. */
  canRead: (text: string) => boolean;
  /** The English words that the model knows whole, the commonest first. */
  words: () => string[];
}

/** Gives each token's vector, for rows of tokens that are all of one length. */
type Network = (rows: readonly number[][]) => Promise<Float32Array>;

const MAX_TOKENS = 128;
const MAX_CHARACTERS = 8 * MAX_TOKENS;
/** Single words go through in batches. A longer text goes alone, since a quantised model lets neighbours sway it. */
const BATCH = { ofAtMostTokens: 8, rows: 64 };
const MAX_WEIGHT_BYTES = 2 ** 30;
const MAX_TOKENIZER_BYTES = 64 * 2 ** 20;
const MAX_THREADS = 4;
/** A model with fewer tokens than this knows one language. */
const MULTILINGUAL_TOKENS = 100_000;

async function loadNetwork({ weights }: Model, config: unknown): Promise<Network> {
  const { env, InferenceSession, Tensor } = loadRuntime();
  const threads = Math.min(MAX_THREADS, os.availableParallelism());
  env.wasm.numThreads = threads;
  // Its own account of a failure would land in the user's terminal.
  env.logLevel = 'fatal';
  const file = readBytes(weights, MAX_WEIGHT_BYTES);
  const bert = weights.endsWith('.safetensors') ? readBert(config, file) : undefined;
  const session = await InferenceSession.create(bert?.graph ?? file, {
    intraOpNumThreads: threads,
    logSeverityLevel: 4,
    // Threads that wait by spinning starve each other on a busy machine.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  return async (rows) => {
    const shape = [rows.length, rows[0]?.length ?? 0];
    const inputOf = (name: string): InstanceType<typeof Tensor> => {
      if (bert) {
        const { buffer } = new Uint8Array(Buffer.concat(rows.map((row) => new Uint8Array(bert.embed(row).buffer))));
        return new Tensor('float32', new Float32Array(buffer), [...shape, bert.width]);
      }
      const cell = (token: number): bigint => BigInt(name === 'input_ids' ? token : name === 'attention_mask');
      return new Tensor('int64', BigInt64Array.from(rows.flat(), cell), shape);
    };
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, inputOf(name)])));
    const states = Object.values(outputs).find(({ dims }) => dims.length === 3);
    if (!states) throw new Error('it gives no vector for each token');
    return states.data as Float32Array;
  };
}

/** The mean direction of the first `tokens` vectors of this width. */
function pooled(states: Float32Array, width: number, tokens: number): Float32Array {
  const sum = new Float32Array(width);
  for (let cell = 0; cell < tokens * width; cell++)
    sum[cell % width] = (sum[cell % width] as number) + (states[cell] as number);
  return normalised(sum);
}

/** Chinese put into English word by word, which an English model makes more of than of the characters. */
function glossed(text: string): string {
  return text.replace(/[\u4e00-\u9fff]+|[，。、：；（）“”「」！？]/g, (run) => {
    let english = ' ';
    forEachTranslation(run, (translation) => {
      english += `${translation.english[0]} `;
    });
    return english;
  });
}

async function load(model: Model): Promise<Encoder> {
  const json = (name: string) => readData(path.join(model.folder, name), 'json') ?? {};
  const tokenizer = new Tokenizer(
    JSON.parse(readText(path.join(model.folder, 'tokenizer.json'), MAX_TOKENIZER_BYTES)),
    json('tokenizer_config.json'),
  );
  const config = json('config.json');
  const takesFirstToken = json('1_Pooling/config.json').pooling_mode_cls_token === true;
  const network = await loadNetwork(model, config);
  const isMultilingual = Number(config.vocab_size) >= MULTILINGUAL_TOKENS;
  const given = (text: string): string =>
    isMultilingual ? text.slice(0, MAX_CHARACTERS) : glossed(text.slice(0, MAX_CHARACTERS));
  const tokensOf = (text: string): number[] => {
    const { ids } = tokenizer.encode(given(text));
    return ids.length <= MAX_TOKENS ? ids : [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)];
  };
  return {
    async encode(texts) {
      const waiting = texts.map((text, place) => ({ place, tokens: tokensOf(text) }));
      waiting.sort((a, b) => a.tokens.length - b.tokens.length);
      const vectors: Float32Array[] = [];
      while (waiting[0]) {
        const { length } = waiting[0].tokens;
        const alike = waiting.slice(0, length <= BATCH.ofAtMostTokens ? BATCH.rows : 1);
        const batch = waiting.splice(0, alike.filter(({ tokens }) => tokens.length === length).length);
        const states = await network(batch.map(({ tokens }) => tokens));
        const width = states.length / batch.length / length;
        for (const [row, { place }] of batch.entries())
          vectors[place] = pooled(states.subarray(row * length * width), width, takesFirstToken ? 1 : length);
      }
      return vectors;
    },
    canRead: (text) => /\p{L}/u.test(given(text)),
    words() {
      const tokens = [...tokenizer.get_vocab()].sort((a, b) => a[1] - b[1]).map(([token]) => token);
      // Some tokenizers mark where a word begins, and the others where it goes on.
      const mark = ['▁', 'Ġ'].find((sign) => tokens.includes(`${sign}the`)) ?? '';
      const word = new RegExp(`^${mark}[a-z]{2,}$`);
      return tokens.filter((token) => word.test(token)).map((token) => token.slice(mark.length));
    },
  };
}

/** A server opens many routers, which share the model. */
let latest: { key: string; encoder: Promise<Encoder> } | undefined;

export function openEncoder(model: Model): Promise<Encoder> {
  if (latest?.key === model.key) return latest.encoder;
  const encoder = load(model).catch((error) => {
    if (error instanceof SkillwrightError) throw error;
    throw new SkillwrightError({
      code: 'model_unusable',
      kind: 'problem',
      message: `The embedding model ${model.name} cannot be run, so routing goes by words alone: ${messageOf(error)}.`,
      hint: 'Fetch it again, or choose another; docs/model.md says which kinds work.',
    });
  });
  latest = { key: model.key, encoder };
  return encoder;
}
