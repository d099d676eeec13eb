// Copies each token's row of the embedding, if it is among the ROWS from FIRST_ROW. A workgroup a token.
#include weights
#include token

@group(0) @binding(1) var<storage> tokens: array<Token>;
@group(0) @binding(2) var<storage, read_write> hidden: array<mat2x4f>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = tokens[group.x].id - FIRST_ROW;
  if (row >= ROWS) { return; }
  for (var index = thread; index < COLUMNS / 8; index += THREADS) {
    hidden[group.x * (COLUMNS / 8) + index] = octet(COLUMNS, row, index);
  }
}
