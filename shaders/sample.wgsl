// Samples a token by the rule of Sample in src/engine/backend.hpp. A workgroup a sample; each thread takes
// a span of the VOCABULARY, in order of id. A token's weight is its probability over the likeliest one's.

struct Sample {
  row: u32,
  temperature: f32,
  top_p: f32,
  uniform_number: f32,
}

// Sampled in src/engine/gpu/kernels.hpp.
struct Sampled {
  id: u32,
  logprob: f32,
}

@group(0) @binding(0) var<storage> samples: array<Sample>;
@group(0) @binding(1) var<storage> logits: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> sampled: array<Sampled>;

const PIECES = (VOCABULARY + 3) / 4;
const SPAN = (PIECES + THREADS - 1) / THREADS;
const NONE = 0xffffffffu;  // sampled where a logit is not a finite number
const LOWEST = -3e38;

struct Best {
  logit: f32,
  id: u32,
  broken: u32,
}

// The weights on the two sides of a pivot. The bits of a weight are in the same order as weights.
struct Cut {
  mass_above: f32,
  least_above: u32,
  most_below: u32,
}

var<workgroup> bests: array<Best, THREADS>;
var<workgroup> cuts: array<Cut, THREADS>;
var<workgroup> whole_best: Best;
var<workgroup> whole_cut: Cut;

fn in_vocabulary(piece: u32) -> vec4<bool> { return piece * 4 + vec4u(0, 1, 2, 3) < vec4u(VOCABULARY); }

fn weights(sample: Sample, top: f32, piece: u32) -> vec4f {
  let exponent = (logits[sample.row * (COLUMNS / 4) + piece] - top) / sample.temperature;
  return select(vec4f(), exp(exponent), in_vocabulary(piece) & (exponent > vec4f(-80)));
}

fn find_best(sample: Sample, thread: u32) -> Best {
  var best = Best(LOWEST, 0, 0);
  for (var piece = thread * SPAN; piece < min(PIECES, (thread + 1) * SPAN); piece++) {
    let four = select(vec4f(LOWEST), logits[sample.row * (COLUMNS / 4) + piece], in_vocabulary(piece));
    best.broken |= u32(any((bitcast<vec4u>(four) & vec4u(0x7f800000)) == vec4u(0x7f800000)));
#each i 4
    best.id = select(best.id, piece * 4 + $i, four[$i] > best.logit);
    best.logit = max(best.logit, four[$i]);
#end
  }
  bests[thread] = best;
  workgroupBarrier();
  if (thread == 0) {
    for (var other = 1u; other < THREADS; other++) {
      let rival = bests[other];
      best.id = select(best.id, rival.id, rival.logit > best.logit);
      best.logit = max(best.logit, rival.logit);
      best.broken |= rival.broken;
    }
    whole_best = best;
  }
  return workgroupUniformLoad(&whole_best);
}

// Leaves each span's own cut in `cuts`.
fn cut_at(sample: Sample, top: f32, pivot: u32, thread: u32) -> Cut {
  var mass = vec4f();
  var least = vec4u(NONE);
  var most = vec4u();
  for (var piece = thread * SPAN; piece < min(PIECES, (thread + 1) * SPAN); piece++) {
    let four = weights(sample, top, piece);
    let bits = bitcast<vec4u>(four);
    let above = bits >= vec4u(pivot);
    mass += select(vec4f(), four, above);
    least = select(least, min(least, bits), above);
    most = select(max(most, bits), most, above);
  }
  var cut = Cut(dot(mass, vec4f(1)), min(min(least.x, least.y), min(least.z, least.w)),
                max(max(most.x, most.y), max(most.z, most.w)));
  cuts[thread] = cut;
  workgroupBarrier();
  if (thread == 0) {
    for (var other = 1u; other < THREADS; other++) {
      cut.mass_above += cuts[other].mass_above;
      cut.least_above = min(cut.least_above, cuts[other].least_above);
      cut.most_below = max(cut.most_below, cuts[other].most_below);
    }
    whole_cut = cut;
  }
  return workgroupUniformLoad(&whole_cut);
}

// Where the running sum of the nucleus passes `goal`; its last token, if rounding lets none pass.
fn walk(sample: Sample, top: f32, least: u32, goal: f32) -> u32 {
  var span = 0u;
  var before = 0.0;
  var sum = 0.0;
  for (var i = 0u; i < THREADS && sum <= goal; i++) {
    if (cuts[i].mass_above > 0) {
      span = i;
      before = sum;
    }
    sum += cuts[i].mass_above;
  }
  var id = NONE;
  sum = 0;
  for (var piece = span * SPAN; piece < min(PIECES, (span + 1) * SPAN); piece++) {
    let four = weights(sample, top, piece);
#each i 4
    if (bitcast<u32>(four[$i]) >= least && sum <= goal - before) {
      id = piece * 4 + $i;
      sum += four[$i];
    }
#end
  }
  return id;
}

// `total` is the weight of the whole vocabulary at temperature 1.
fn outcome(sample: Sample, top: f32, total: f32, id: u32) -> Sampled {
  return Sampled(id, logits[sample.row * (COLUMNS / 4) + id / 4][id % 4] - top - log(total));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let sample = samples[group.x];
  let best = find_best(sample, thread);
#if LOGPROBS
  let total = cut_at(Sample(sample.row, 1, 1, 0), best.logit, 1, thread).mass_above;
#else
  let total = 1.0;
#end
  if (sample.temperature < 1e-30 || best.broken != 0) {
    if (thread == 0) { sampled[group.x] = Sampled(select(best.id, NONE, best.broken != 0), -log(total)); }
    return;
  }

  // The nucleus's least weight is found by bisection, with no sort. Each bound moves to a weight that some
  // token has, so a few rounds are usually enough.
  var nucleus = cut_at(sample, best.logit, 1, thread);
  var low = nucleus.least_above;
  if (sample.top_p < 1) {
    let needed = max(sample.top_p * nucleus.mass_above, 1e-30);
    // Even a whole vocabulary of weights below this would not make up what the nucleus leaves out.
    low = max(low, bitcast<u32>(0.5 * (1 - sample.top_p) * nucleus.mass_above / f32(VOCABULARY)));
    var high = bitcast<u32>(2.0f);
    while (low < high) {
      let cut = cut_at(sample, best.logit, low + (high - low + 1) / 2, thread);
      if (cut.mass_above >= needed) { low = cut.least_above; } else { high = cut.most_below; }
    }
    nucleus = cut_at(sample, best.logit, low, thread);
  }
  if (thread == 0) {
    let id = walk(sample, best.logit, low, sample.uniform_number * nucleus.mass_above);
    sampled[group.x] = outcome(sample, best.logit, total, id);
  }
}
