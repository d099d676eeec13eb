// Attention on a software adapter, where a load is cheap only if all lanes make the same one. A workgroup
// takes THREADS tokens, a thread each, and HEADS heads that read the same keys. It walks once through every
// slot that any of its tokens sees, so they share the work on a common prefix. See engine/gpu/attention_mask.hpp.
#include attention

@group(0) @binding(4) var<storage> mask: array<vec2u>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let head = group.x * HEADS;
  let start = query_start(group.y * THREADS + thread, head);
#each h HEADS
  var top$h = LOWEST;
  var total$h = 0.0;
#each p PIECES
  let query$h_$p = queries[start + $h * PIECES + $p];
  var sum$h_$p = Piece();
#end
#end

  let range = mask[group.y];
  for (var i = range.x; i < range.y; i += ROUND) {
#each r ROUND
    let at$r = cache_start(mask[i + $r].x, head);
    let seen$r = (mask[i + $r].y & (1u << thread)) != 0;
#each h HEADS
    var products$h_$r = Piece();
#end
#each p PIECES
    let key$r_$p = widen(keys[at$r + $p]);
#each h HEADS
    products$h_$r = fma(query$h_$p, key$r_$p, products$h_$r);
#end
#end
#end

#each h HEADS
    let old_top$h = top$h;
#each r ROUND
    let score$h_$r = select(LOWEST, dot(products$h_$r, Piece(1)), seen$r);
    top$h = max(top$h, score$h_$r);
#end
    let fade$h = exp(old_top$h - top$h);
    total$h *= fade$h;
#each r ROUND
    let weight$h_$r = select(0, exp(score$h_$r - top$h), seen$r);
    total$h += weight$h_$r;
#end
#end

#each p PIECES
#each h HEADS
    sum$h_$p *= fade$h;
#end
#each r ROUND
    let value$r_$p = widen(values[at$r + $p]);
#each h HEADS
    sum$h_$p = fma(Piece(weight$h_$r), value$r_$p, sum$h_$p);
#end
#end
#end
  }

#each h HEADS
#each p PIECES
  output[start + $h * PIECES + $p] = sum$h_$p / max(total$h, 1);  // 0 for the tokens that pad a step
#end
#end
}
