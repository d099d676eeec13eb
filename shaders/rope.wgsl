// Takes the product of query, key and value; adds the bias, norms each head (QK_NORM) and applies RoPE; writes the
// queries, scaled for attention, and the cache. A thread takes one pair of elements of one key-value head.
// The cache here holds PART_HEADS of the KV_HEADS, from FIRST_HEAD, each read by GROUP query heads.
#include token

@group(0) @binding(0) var<storage> tokens: array<Token>;
@group(0) @binding(1) var<storage> slots: array<u32>;
@group(0) @binding(2) var<storage> turns: array<vec2f>;  // cosine and sine, by token and pair
@group(0) @binding(3) var<storage> vectors: array<f32>;  // the bias, then the gains of query and key
@group(0) @binding(4) var<storage> qkv: array<f32>;
@group(0) @binding(5) var<storage, read_write> queries: array<f32>;
@group(0) @binding(6) var<storage, read_write> keys: array<f32>;
@group(0) @binding(7) var<storage, read_write> values: array<f32>;

const HALF = HEAD_SIZE / 2;
const HEADS = KV_HEADS * GROUP;
const QUERY_GAINS = (HEADS + 2 * KV_HEADS) * HEAD_SIZE;

fn biased_pair(token: u32, head: u32, pair: u32) -> vec2f {
  let column = head * HEAD_SIZE + pair;
  let at = token * QKV_COLUMNS + column;
  return vec2f(qkv[at] + vectors[column], qkv[at + HALF] + vectors[column + HALF]);
}

fn rotated_pair(token: u32, head: u32, pair: u32, gains: u32) -> vec2f {
  var x = biased_pair(token, head, pair);
#if QK_NORM
  var squares = 0.0;
  for (var i = 0u; i < HALF; i++) {
    let other = biased_pair(token, head, i);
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
    let query = rotated_pair(token, head, pair, QUERY_GAINS) * inverseSqrt(f32(HEAD_SIZE));
    let at = token * QUERY_COLUMNS + head * HEAD_SIZE + pair;
    queries[at] = query.x;
    queries[at + HALF] = query.y;
  }

  let key = rotated_pair(token, HEADS + kv_head, pair, QUERY_GAINS + HEAD_SIZE);
  let value = biased_pair(token, HEADS + KV_HEADS + kv_head, pair);
  let slot = slots[tokens[token].first_slot + tokens[token].position];
  let at = (id.x / HALF * SLOTS + slot) * HEAD_SIZE + pair;
  keys[at] = key.x;
  keys[at + HALF] = key.y;
  values[at] = value.x;
  values[at + HALF] = value.y;
}
