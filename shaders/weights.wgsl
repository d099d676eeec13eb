// Reads a matrix as src/engine/gpu/weights.hpp stores it, eight columns at a time. `columns` is the padded
// length of a row. The constants are those of `weight_constants` there.

#if BITS
// Blocks of 32 weights: see src/engine/packing.hpp.
@group(0) @binding(0) var<storage> weights: array<u32>;

fn scale_word(block: u32) -> u32 { return weights[block * (BITS + 1) + BITS]; }
fn multiples(word: u32) -> vec2f { return vec2f(vec2i(vec2u(word << 8, word)) >> vec2u(24)); }

// The scale and the offset of one of a block's four octets.
fn scales_of(block: u32, part: u32) -> vec2f {
#if SHARED
  let words = vec2u(scale_word(block & ~1u), scale_word(block | 1));
  return unpack2x16float((words.x & 0xffff) | (words.y << 16)) * multiples(select(words.x, words.y, block % 2 == 1));
#else
  let word = scale_word(block);
#if OFFSET
  return unpack2x16float(word);
#else
  var scale = unpack2x16float(word).x;
#if HALVES
  scale *= select(multiples(word).x, multiples(word).y, part >= 2);
#end
  return vec2f(scale, scale * -f32(1u << (BITS - 1)));
#end
#end
}

fn octet(columns: u32, row: u32, index: u32) -> mat2x4f {
  let block = (row * (columns / 32) + index / 4) * (BITS + 1);
  let part = index % 4;
#if WHOLE_BYTES
  let words = vec2u(weights[block + 2 * part], weights[block + 2 * part + 1]);
  let pairs = (words.xxyy >> vec4u(0, 8, 0, 8)) & vec4u(0x00ff00ff);
#else
  var pairs = (vec4u(weights[block + part]) >> vec4u(0, 4, 8, 12)) & vec4u(0x000f000f);
#if HIGH_BITS
  let high = weights[block + 4 + part * HIGH_BITS / 4] >> (part * 4 * HIGH_BITS % 16);
  pairs |= ((vec4u(high) >> (vec4u(0, 1, 2, 3) * HIGH_BITS)) & vec4u(((1u << HIGH_BITS) - 1) * 0x10001)) << vec4u(4);
#end
#end

  let scales = scales_of(row * (columns / 32) + index / 4, part);
  let scale = vec4f(scales.x);
  let offset = vec4f(scales.y);
  let even = fma(vec4f(vec4i(pairs & vec4u(0xffff))), scale, offset);
  let odd = fma(vec4f(vec4i(pairs >> vec4u(16))), scale, offset);
  return mat2x4f(even.x, odd.x, even.y, odd.y, even.z, odd.z, even.w, odd.w);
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
#end
