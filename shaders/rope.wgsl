// Takes the product of query, key and value; adds the bias, norms each head (QK_NORM) and applies RoPE; writes the
// queries, scaled for attention, and the cache. A thread takes one pair of elements of one key-value head.
// The cache here holds PART_HEADS heads from FIRST_HEAD, each read by GROUP query heads. In queries and keys alike,
// the two elements that rotate together are stored side by side. KEYS, VALUES and GAINS are QkvPlaces.
#include token

#if HALF_CACHE
alias CachedPair = u32;
fn narrow(pair: vec2f) -> CachedPair { return pack2x16float(clamp(pair, vec2f(-65504), vec2f(65504))); }
#else
alias CachedPair = vec2f;
fn narrow(pair: vec2f) -> CachedPair { return pair; }
#end

@group(0) @binding(0) var<storage> tokens: array<Token>;
@group(0) @binding(1) var<storage> slots: array<u32>;
@group(0) @binding(2) var<storage> turns: array<vec2f>;  // cosine and sine, by token and pair
@group(0) @binding(3) var<storage> vectors: array<f32>;  // the bias, then the gains of query and key
@group(0) @binding(4) var<storage> qkv: array<f32>;
@group(0) @binding(5) var<storage, read_write> queries: array<vec2f>;
@group(0) @binding(6) var<storage, read_write> keys: array<CachedPair>;
@group(0) @binding(7) var<storage, read_write> values: array<CachedPair>;

const HALF = HEAD_SIZE / 2;

fn biased_pair(token: u32, column: u32, apart: u32) -> vec2f {
  let at = token * QKV_COLUMNS + column;
  return vec2f(qkv[at] + vectors[column], qkv[at + apart] + vectors[column + apart]);
}

fn rotated_pair(token: u32, head_start: u32, pair: u32, gains: u32) -> vec2f {
  var x = biased_pair(token, head_start + pair, HALF);
#if QK_NORM
  var squares = 0.0;
  for (var i = 0u; i < HALF; i++) {
    let other = biased_pair(token, head_start + i, HALF);
    squares += dot(other, other);
  }
  x *= inverseSqrt(squares / f32(HEAD_SIZE) + bitcast<f32>(EPSILON_BITS));
  x *= vec2f(vectors[gains + pair], vectors[gains + pair + HALF]);
#end
  let turn = turns[token * HALF + pair];
  return vec2f(x.x * turn.x - x.y * turn.y, x.y * turn.x + x.x * turn.y);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= PART_HEADS * HALF) { return; }
  let token = id.y;
  let pair = id.x % HALF;
  let kv_head = FIRST_HEAD + id.x / HALF;

  for (var i = 0u; i < GROUP; i++) {
    let head = kv_head * GROUP + i;
    queries[token * (QUERY_COLUMNS / 2) + head * HALF + pair] =
        rotated_pair(token, head * HEAD_SIZE, pair, GAINS) * inverseSqrt(f32(HEAD_SIZE));
  }

  let slot = slots[tokens[token].first_slot + tokens[token].position];
  let at = (id.x / HALF * SLOTS + slot) * HALF + pair;
  keys[at] = narrow(rotated_pair(token, KEYS + kv_head * HEAD_SIZE, pair, GAINS + HEAD_SIZE));
  values[at] = narrow(biased_pair(token, VALUES + kv_head * HEAD_SIZE + 2 * pair, 1));
}
