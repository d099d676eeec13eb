// A matrix product in registers: each thread holds QUADS quads of rows for TOKENS tokens.
// On a GPU, SPLIT threads share the columns of a quad, so that few tokens still fill the machine.
// On a software adapter SPLIT is 1: there is no barrier, and all lanes read the same input, which is one load.
#include matmul

const LANES = THREADS / SPLIT;

#if SHARE_COLUMNS
var<workgroup> parts: array<vec4f, THREADS * TOKENS>;
#end

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let columns = job.columns;
  let first_token = group.x * TOKENS;
#each q QUADS
  let row$q = quad_row((group.y * QUADS + $q) * LANES + thread / SPLIT);
#each t TOKENS
  var sum$q_$t = vec4f();
#end
#end

  for (var step = 0u; step < columns / 8 / SPLIT; step++) {
    let index = step * SPLIT + thread % SPLIT;
#each q QUADS
    let w$q = quad_columns(columns, row$q, index);
#end
#each t TOKENS
    let low$t = input[(first_token + $t) * (columns / 4) + index * 2];
    let high$t = input[(first_token + $t) * (columns / 4) + index * 2 + 1];
#each q QUADS
    sum$q_$t = add_product(add_product(sum$q_$t, w$q.low, low$t), w$q.high, high$t);
#end
#end
  }

#each q QUADS
#if SHARE_COLUMNS
  workgroupBarrier();
#each t TOKENS
  parts[$t * THREADS + thread] = sum$q_$t;
#end
  workgroupBarrier();
  for (var t = thread % SPLIT; t < TOKENS; t += SPLIT) {
    var sum = vec4f();
    for (var part = 0u; part < SPLIT; part++) { sum += parts[t * THREADS + thread / SPLIT * SPLIT + part]; }
    store(first_token + t, row$q, sum);
  }
#else
  // A loop, since a store for each token would take long to compile.
  for (var t = 0u; t < TOKENS; t++) {
    var sum = vec4f();
#each t TOKENS
    sum = select(sum, sum$q_$t, t == $t);
#end
    store(first_token + t, row$q, sum);
  }
#end
#end
}
