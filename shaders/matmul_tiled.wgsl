// A matrix product for many tokens on a GPU. A workgroup takes 64 rows by 64 tokens, and stages 32 columns of
// each at a time in 16 KiB of its own memory. Each thread holds a quad of rows for 8 tokens.
#include matmul

var<workgroup> staged_weights: array<vec4f, 32 * 16>;  // by column, then quad
var<workgroup> staged_input: array<vec4f, 64 * 8>;     // by token, then four columns

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let quad = thread % 16;
  let row = quad_row(group.y * 16 + quad);
  let columns = job.columns;
  let first_token = group.x * 64;
  let own_token = thread / 16 * 8;
#each t 8
  var sum$t = vec4f();
#end

  for (var stage = 0u; stage < columns / 32; stage++) {
    if (thread < 64) {
      let w = quad_columns(columns, row, stage * 4 + thread / 16);
#each c 4
      staged_weights[(thread / 16 * 8 + $c) * 16 + quad] = w.low[$c];
      staged_weights[(thread / 16 * 8 + $c + 4) * 16 + quad] = w.high[$c];
#end
    }
#each i 4
    staged_input[$i * 128 + thread] =
        input[(first_token + $i * 16 + thread / 8) * (columns / 4) + stage * 8 + thread % 8];
#end
    workgroupBarrier();

    for (var piece = 0u; piece < 8; piece++) {
      let at = piece * 64 + quad;
      let w = mat4x4f(staged_weights[at], staged_weights[at + 16], staged_weights[at + 32], staged_weights[at + 48]);
#each t 8
      sum$t = add_product(sum$t, w, staged_input[(own_token + $t) * 8 + piece]);
#end
    }
    workgroupBarrier();
  }

#each t 8
  store(first_token + own_token + $t, row, sum$t);
#end
}
