// Attention on a GPU: a workgroup takes one head of one token. Each thread scores one position of a round;
// then the threads, in TEAMS of one for each piece of the head, sum the round's values.
#include attention
#include token

@group(0) @binding(4) var<storage> tokens: array<Token>;
@group(0) @binding(5) var<storage> slots: array<u32>;

const TEAMS = THREADS / PIECES;

var<workgroup> query: array<Piece, PIECES>;
var<workgroup> scores: array<f32, THREADS>;
var<workgroup> starts: array<u32, THREADS>;
var<workgroup> sums: array<Piece, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let head = group.x;
  let token = tokens[group.y];
  let piece = thread % PIECES;
  if (thread < PIECES) { query[thread] = queries[query_start(group.y, head) + thread]; }

  var top = LOWEST;
  var total = 0.0;
  var sum = Piece();
  for (var first = 0u; first <= token.position; first += THREADS) {
    let count = min(THREADS, token.position + 1 - first);
    workgroupBarrier();
    if (thread < count) {
      let start = cache_start(slots[token.first_slot + first + thread], head);
      var products = Piece();
#each p PIECES
      products = fma(query[$p], widen(keys[start + $p]), products);
#end
      scores[thread] = dot(products, Piece(1));
      starts[thread] = start;
    }
    workgroupBarrier();

    let old_top = top;
    for (var i = 0u; i < count; i++) { top = max(top, scores[i]); }
    let fade = exp(old_top - top);
    sum *= fade;
    total *= fade;
    for (var i = thread / PIECES; i < count; i += TEAMS) {
      let weight = exp(scores[i] - top);
      sum += weight * widen(values[starts[i] + piece]);
      total += weight;
    }
  }

  workgroupBarrier();
  sums[thread] = sum;
  scores[thread] = total;
  workgroupBarrier();
  if (thread >= PIECES) { return; }
  for (var team = 1u; team < TEAMS; team++) {
    sum += sums[team * PIECES + piece];
    total += scores[team * PIECES];
  }
  output[query_start(group.y, head) + piece] = sum / total;
}
