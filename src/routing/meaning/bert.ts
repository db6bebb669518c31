// Most sentence encoders are published as safetensors, which hold weights and no program. This is BERT's program.
import * as z from 'zod';
import { type Constant, OnnxGraph } from './onnx-graph.js';

const configSchema = z.object({
  model_type: z.literal('bert'),
  hidden_act: z.literal('gelu'),
  hidden_size: z.number(),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
  layer_norm_eps: z.number(),
});

type Weights = (name: string) => Constant;

export interface Bert {
  /** From `embed`'s rows, as batch by token by width, to each token's vector in the same shape. */
  graph: Uint8Array;
  width: number;
  /** The rows that these tokens begin as. The table of all tokens is most of a model, and stays out of the runtime. */
  embed: (tokens: readonly number[]) => Float32Array;
}

/** The file is the length of a JSON table of contents, the table, and the tensors' bytes. */
function readSafetensors(file: Buffer): Weights {
  const start = 8 + Number(file.readBigUInt64LE(0));
  const contents = JSON.parse(file.toString('utf8', 8, start));
  return (name) => {
    const entry = contents[name] ?? contents[`bert.${name}`];
    if (entry?.dtype !== 'F32') throw new Error(`it has no 32-bit ${name}`);
    const [from, to] = entry.data_offsets;
    if (start + to > file.length) throw new Error('its weights are cut off');
    return { type: 'float32', shape: entry.shape, bytes: file.subarray(start + from, start + to) };
  };
}

function graphOf(config: z.output<typeof configSchema>, weights: Weights): Uint8Array {
  const { hidden_size: width, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  const graph = new OnnxGraph();
  const weight = (name: string): string => graph.constant(weights(name));
  const normalise = (value: string, name: string): string =>
    graph.apply('LayerNormalization', [value, weight(`${name}.weight`), weight(`${name}.bias`)], { epsilon });
  const linear = (value: string, name: string): string => {
    const product = graph.apply('MatMul', [value, graph.apply('Transpose', [weight(`${name}.weight`)])]);
    return graph.apply('Add', [product, weight(`${name}.bias`)]);
  };
  // A zero keeps that dimension as it is.
  const reshape = (value: string, ...shape: number[]): string => {
    const bytes = new Uint8Array(BigInt64Array.from(shape, BigInt).buffer);
    return graph.apply('Reshape', [value, graph.constant({ type: 'int64', shape: [shape.length], bytes })]);
  };
  const scale = new Uint8Array(Float32Array.of(Math.sqrt(heads / width)).buffer);
  const attend = (value: string, name: string): string => {
    const byHead = (part: string, perm: number[]): string =>
      graph.apply('Transpose', [reshape(linear(value, `${name}.${part}`), 0, 0, heads, width / heads)], { perm });
    const affinity = graph.apply('MatMul', [byHead('query', [0, 2, 1, 3]), byHead('key', [0, 2, 3, 1])]);
    const scaled = graph.apply('Mul', [affinity, graph.constant({ type: 'float32', shape: [], bytes: scale })]);
    const mixed = graph.apply('MatMul', [graph.apply('Softmax', [scaled]), byHead('value', [0, 2, 1, 3])]);
    return reshape(graph.apply('Transpose', [mixed], { perm: [0, 2, 1, 3] }), 0, 0, width);
  };
  const addBack = (value: string, change: string, name: string): string =>
    normalise(graph.apply('Add', [linear(change, `${name}.dense`), value]), `${name}.LayerNorm`);

  let state = normalise(graph.input, 'embeddings.LayerNorm');
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    state = addBack(state, attend(state, `${name}.attention.self`), `${name}.attention.output`);
    state = addBack(state, graph.apply('Gelu', [linear(state, `${name}.intermediate.dense`)]), `${name}.output`);
  }
  return graph.finish(state);
}

export function readBert(settings: unknown, file: Buffer): Bert {
  const { data: config } = configSchema.safeParse(settings);
  if (!config) throw new Error('only a BERT model is run from safetensors, and any other needs its ONNX form');
  const width = config.hidden_size;
  const weights = readSafetensors(file);
  const tableOf = (name: string): ((row: number, column: number) => number) => {
    const { bytes } = weights(`embeddings.${name}_embeddings.weight`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return (row, column) => view.getFloat32(4 * (row * width + column), true);
  };
  const [word, position, type] = [tableOf('word'), tableOf('position'), tableOf('token_type')];
  const embed = (tokens: readonly number[]): Float32Array =>
    new Float32Array(tokens.length * width).map((_, cell) => {
      const [place, column] = [Math.floor(cell / width), cell % width];
      return word(tokens[place] as number, column) + position(place, column) + type(0, column);
    });
  return { graph: graphOf(config, weights), width, embed };
}
