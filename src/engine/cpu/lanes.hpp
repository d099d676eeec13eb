// The CPU's vectors of 128 bits, in the compiler's own notation.
#pragma once

#include <cstdint>
#include <cstring>

namespace demur::engine::lanes {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));

// The address need not be aligned.
template <class Vector>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

// Multiplies lane by lane, and adds neighbours: eight products for the price of four in floats.
inline Ints pair_products(Shorts a, Shorts b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
#else
  Ints sums;
  for (int i = 0; i < 4; ++i) sums[i] = (a[2 * i] * b[2 * i]) + (a[(2 * i) + 1] * b[(2 * i) + 1]);
  return sums;
#endif
}

// From the low half of each word. WebAssembly has no instruction for it.
inline Floats from_f16(Words halves) {
  const auto size = __builtin_bit_cast(Ints, halves & 0x7FFFU);
  const Ints normal = ((size << 13) + (112 << 23)) | ((size >= 0x7C00) & 0x7F800000);
  const auto tiny = __builtin_bit_cast(Ints, __builtin_convertvector(size, Floats) * 0x1p-24F);
  const auto sign = __builtin_bit_cast(Ints, (halves & 0x8000U) << 16U);
  return __builtin_bit_cast(Floats, (size < 0x400 ? tiny : normal) | sign);
}

}  // namespace demur::engine::lanes
