// A BERT small enough to write by hand. Its layers change nothing, so a text's vector is the mean of its words' rows.
const WIDTH = 64;
const SPECIAL = ['[PAD]', '[UNK]', '[CLS]', '[SEP]'];

function safetensors(tensors) {
  let offset = 0;
  const contents = Object.entries(tensors).map(([name, { shape, values }]) => {
    offset += values.byteLength;
    return [name, { dtype: 'F32', shape, data_offsets: [offset - values.byteLength, offset] }];
  });
  const table = Buffer.from(JSON.stringify(Object.fromEntries(contents)));
  const parts = [BigUint64Array.of(BigInt(table.length)), ...Object.values(tensors).map(({ values }) => values)];
  const [length, ...data] = parts.map(({ buffer }) => Buffer.from(buffer));
  return Buffer.concat([length, table, ...data]);
}

function filled(shape, value = () => 0) {
  const length = shape.reduce((product, size) => product * size);
  return { shape, values: Float32Array.from({ length }, (_, cell) => value(Math.floor(cell / WIDTH), cell % WIDTH)) };
}

/** The files of a model for which the words of each group mean the same, and have nothing to do with any others. */
export function tinyModel(groups) {
  const tokens = [...SPECIAL, ...groups.flat()];
  // Rows of a Hadamard matrix are at right angles to each other.
  const sign = (row, column) => (-1) ** (row & column).toString(2).replaceAll('0', '').length;
  const groupOf = (token) => groups.findIndex((group) => group.includes(tokens[token])) + 1;
  const tensors = {
    'embeddings.word_embeddings.weight': filled([tokens.length, WIDTH], (token, column) =>
      sign(groupOf(token), column),
    ),
    'embeddings.position_embeddings.weight': filled([128, WIDTH]),
    'embeddings.token_type_embeddings.weight': filled([2, WIDTH]),
  };
  const layer = 'encoder.layer.0';
  const add = (name, weight) =>
    Object.assign(tensors, { [`${name}.weight`]: weight, [`${name}.bias`]: filled([WIDTH]) });
  for (const name of ['embeddings', `${layer}.attention.output`, `${layer}.output`])
    add(
      `${name}.LayerNorm`,
      filled([WIDTH], () => 1),
    );
  for (const name of ['query', 'key', 'value']) add(`${layer}.attention.self.${name}`, filled([WIDTH, WIDTH]));
  for (const name of ['attention.output', 'intermediate', 'output'])
    add(`${layer}.${name}.dense`, filled([WIDTH, WIDTH]));

  const config = {
    model_type: 'bert',
    hidden_act: 'gelu',
    hidden_size: WIDTH,
    num_attention_heads: 2,
    num_hidden_layers: 1,
    layer_norm_eps: 1e-6,
  };
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]));
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: 'BertNormalizer', lowercase: true },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
    decoder: null,
    model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab },
  };
  return {
    'config.json': JSON.stringify(config),
    'tokenizer.json': JSON.stringify(tokenizer),
    'model.safetensors': safetensors(tensors),
  };
}
