// RMSNorm of rows of WIDTH numbers, padded with zeros to COLUMNS. A workgroup a row.

@group(0) @binding(0) var<storage> gains: array<vec4f>;
@group(0) @binding(1) var<storage> picks: array<u32>;  // the row of the input for each row of the output
@group(0) @binding(2) var<storage> input: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> output: array<vec4f>;

const PIECES = COLUMNS / 4;
var<workgroup> squares: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let start = picks[group.x] * PIECES;
  var own = 0.0;
  for (var i = thread; i < PIECES; i += THREADS) { own += dot(input[start + i], input[start + i]); }
  squares[thread] = own;
  workgroupBarrier();

  var sum = 0.0;
  for (var i = 0u; i < THREADS; i++) { sum += squares[i]; }
  let scale = inverseSqrt(sum / f32(WIDTH) + bitcast<f32>(EPSILON_BITS));
  for (var i = thread; i < PIECES; i += THREADS) {
    output[group.x * PIECES + i] = input[start + i] * scale * gains[i];
  }
}
