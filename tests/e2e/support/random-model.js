// Models of any shape with seeded random weights, for comparing back ends.

/** Numbers in [0, 1). */
export function randomNumbers(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

// For each packed type: a unit's weights and bytes, where its f16 scales are, and a size for them.
const PACKED = {
  Q4_0: [32, 18, [0], 2 ** -7],
  Q4_1: [32, 20, [0, 2], 2 ** -8],
  Q5_0: [32, 22, [0], 2 ** -8],
  Q8_0: [32, 34, [0], 2 ** -11],
  Q4_K: [256, 144, [0, 2], 2 ** -13],
  Q6_K: [256, 210, [208], 2 ** -14],
};

function randomBlocks(type, count, random) {
  const [weights, size, scalesAt, scale] = PACKED[type];
  const bytes = Buffer.from(new Uint8Array((count / weights) * size).map(() => random() * 256));
  const exponent = (Math.log2(scale) + 15) << 10;
  for (let unit = 0; unit < bytes.length; unit += size)
    for (const at of scalesAt)
      bytes.writeUInt16LE((bytes.readUInt16LE(unit + at) & 0x83ff) | exponent, unit + at);
  return bytes;
}

/** In the form that `readModel` gives, with matrices of `type`. In bf16, the head's rows repeat after `distinct_rows`. */
export function randomModel({
  model_type = "llama",
  hidden,
  intermediate,
  heads,
  kv_heads,
  head,
  vocabulary = 50,
  layers = 2,
  distinct_rows = vocabulary,
  type = "BF16",
}) {
  const random = randomNumbers(1);
  const tensors = [];
  function add(name, shape, middle, spread, period = Infinity) {
    if (type in PACKED && shape.length === 2)
      return tensors.push({
        name,
        dtype: type,
        shape,
        bytes: randomBlocks(type, shape[0] * shape[1], random),
      });
    const floats = new Float32Array(shape.reduce((a, b) => a * b));
    for (let i = 0; i < floats.length; i++)
      floats[i] = i < period ? middle + spread * (2 * random() - 1) : floats[i - period];
    const halves = new Uint16Array(new Uint32Array(floats.buffer).map((bits) => bits >>> 16));
    tensors.push({ name, dtype: "BF16", shape, bytes: new Uint8Array(halves.buffer) });
  }
  const matrix = (name, rows, columns) => add(`${name}.weight`, [rows, columns], 0, 2 / Math.sqrt(columns));
  const gains = (name, size) => add(`${name}.weight`, [size], 1, 0.5);

  matrix("model.embed_tokens", vocabulary, hidden);
  gains("model.norm", hidden);
  add("lm_head.weight", [vocabulary, hidden], 0, 4 / Math.sqrt(hidden), distinct_rows * hidden);
  for (let layer = 0; layer < layers; layer++) {
    const at = `model.layers.${layer}`;
    for (const name of ["input_layernorm", "post_attention_layernorm"]) gains(`${at}.${name}`, hidden);
    for (const [name, count] of Object.entries({ q: heads, k: kv_heads, v: kv_heads })) {
      matrix(`${at}.self_attn.${name}_proj`, count * head, hidden);
      if (model_type === "qwen2") add(`${at}.self_attn.${name}_proj.bias`, [count * head], 0, 1);
      if (model_type === "qwen3" && name !== "v") gains(`${at}.self_attn.${name}_norm`, head);
    }
    matrix(`${at}.self_attn.o_proj`, hidden, heads * head);
    for (const name of ["gate_proj", "up_proj"]) matrix(`${at}.mlp.${name}`, intermediate, hidden);
    matrix(`${at}.mlp.down_proj`, hidden, intermediate);
  }
  const config = {
    model_type,
    hidden_size: hidden,
    intermediate_size: intermediate,
    num_hidden_layers: layers,
    num_attention_heads: heads,
    num_key_value_heads: kv_heads,
    head_dim: head,
    vocab_size: vocabulary,
    max_position_embeddings: 4096,
    rms_norm_eps: 1e-5,
    rope_theta: 10000,
    tie_word_embeddings: false,
  };
  return { config, tensors };
}
