// What the two matrix kernels share. Both multiply each token's input by the matrix, a quad of rows at a time.
// Quad q of a block of 64 rows is its rows 2q, 2q + 1, 2q + 32 and 2q + 33: for GATE, two of the gate and
// the same two of up. Buffers are padded to whole tiles, so nothing here checks a bound.
#include weights

// Not constants, so that one compiled kernel serves every matrix.
struct Job {
  columns: u32,
  first_row: u32,  // of this part of the matrix
  output_columns: u32,
  then: u32,  // Then in src/engine/gpu/kernels.hpp
}
const ADD = 1;
const GATE = 2;

@group(0) @binding(1) var<storage> input: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> output: array<vec2f>;
@group(0) @binding(3) var<uniform> job: Job;

fn quad_row(quad: u32) -> u32 { return quad / 16 * 64 + quad % 16 * 2; }

// Eight columns of a quad, each as a vector of the four rows.
struct Columns {
  low: mat4x4f,
  high: mat4x4f,
}

fn quad_columns(columns: u32, row: u32, index: u32) -> Columns {
  let a = octet(columns, row, index);
  let b = octet(columns, row + 1, index);
  let c = octet(columns, row + 32, index);
  let d = octet(columns, row + 33, index);
  return Columns(transpose(mat4x4f(a[0], b[0], c[0], d[0])), transpose(mat4x4f(a[1], b[1], c[1], d[1])));
}

fn add_product(sum: vec4f, w: mat4x4f, x: vec4f) -> vec4f {
  return fma(w[3], x.wwww, fma(w[2], x.zzzz, fma(w[1], x.yyyy, fma(w[0], x.xxxx, sum))));
}

fn store(token: u32, row: u32, sum: vec4f) {
  let whole_row = job.first_row + row;
  if (job.then == GATE) {
    let at = (token * job.output_columns + whole_row / 64 * 32 + whole_row % 32) / 2;
    output[at] = sum.xy / (1 + exp(min(-sum.xy, vec2f(80)))) * sum.zw;
    return;
  }
  let at = (token * job.output_columns + whole_row) / 2;
  var result = sum;
  if (job.then == ADD) { result += vec4f(output[at], output[at + 16]); }
  output[at] = result.xy;
  output[at + 16] = result.zw;
}
