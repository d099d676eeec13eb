// Reads a matrix as src/engine/gpu/weights.hpp stores it, eight columns at a time.
// Given: one of BF16, F16 and INT8. `columns` is the padded length of a row.

#if INT8
@group(0) @binding(0) var<storage> weights: array<vec2u>;

fn signed_bytes(word: u32) -> vec4f {
  return vec4f((vec4i(bitcast<i32>(word)) << vec4u(24, 16, 8, 0)) >> vec4u(24));
}
fn octet(columns: u32, row: u32, index: u32) -> mat2x4f {
  let words = weights[row * (columns / 8 + 4) + index];
  return mat2x4f(signed_bytes(words.x), signed_bytes(words.y));
}
fn row_scale(columns: u32, row: u32) -> f32 {
  return bitcast<f32>(weights[row * (columns / 8 + 4) + columns / 8].x);
}
#else
@group(0) @binding(0) var<storage> weights: array<vec4u>;

fn pair(word: u32) -> vec2f {
#if BF16
  return bitcast<vec2f>(vec2u(word << 16, word & 0xffff0000));
#else
  return unpack2x16float(word);
#end
}
fn octet(columns: u32, row: u32, index: u32) -> mat2x4f {
  let words = weights[row * (columns / 8) + index];
  return mat2x4f(vec4f(pair(words.x), pair(words.y)), vec4f(pair(words.z), pair(words.w)));
}
fn row_scale(columns: u32, row: u32) -> f32 { return 1; }
#end
