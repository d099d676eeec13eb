// Where the WebGPU back end's time goes. `npm test -- e2e gpu` builds the module that this needs.
//   node tests/probe/profile.js [MODEL_FOLDER] [--type Q4_K] [--shape 1.7B] [--lavapipe]
// Without a folder, the weights are random, of that type, and in the shape of that SmolLM2 (135M unless given).
// A GPU is timed by the clock; a software adapter, by this process's CPU time.
import { parseArgs } from "node:util";
import { useLavapipe } from "../../scripts/lavapipe.js";
import { run, stop } from "../../scripts/shell.js";
import { findGpu, openBackend, range, readModel, stepOf } from "../e2e/support/probe.js";
import { randomModel } from "../e2e/support/random-model.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    type: { type: "string", default: "BF16" },
    shape: { type: "string", default: "135M" },
    lavapipe: { type: "boolean" },
  },
});
if (values.lavapipe) {
  await useLavapipe();
  run(
    process.execPath,
    process.argv.slice(1).filter((word) => word !== "--lavapipe"),
  );
  process.exit();
}
const gpu = (await findGpu()) ?? stop("there is no WebGPU adapter, or build/wasm/probe.mjs is not built.");
const SHAPES = {
  "135M": { hidden: 576, intermediate: 1536, heads: 9, kv_heads: 3, layers: 30 },
  "1.7B": { hidden: 2048, intermediate: 8192, heads: 32, kv_heads: 32, layers: 24 },
};
const model = positionals[0]
  ? readModel(positionals[0])
  : randomModel({ ...SHAPES[values.shape], head: 64, vocabulary: 49152, type: values.type });
const { dtype } = model.tensors[0];

const kernels = [];
const kernelOfBinding = [];
let last;
function around(batch, bytes, send) {
  for (const [kind, first] of batch.commands) {
    if (kind === "kernel") kernels.push(first);
    if (kind === "bind") kernelOfBinding.push(kernels[first]);
  }
  const dispatches = batch.commands.filter(([kind]) => kind === "dispatch");
  last = {
    dispatches,
    repeat: (commands) => send({ id: batch.id, commands: [...commands, ["read", 0, 4]] }, new Uint8Array()),
  };
  return send(batch, bytes);
}
const sizes = { slots: 4096, most_step_tokens: 512, most_step_samples: 64, chunkRows: 1024 };
const backend = await openBackend(model, { gpu, around, half_cache: dtype.startsWith("Q"), ...sizes });
const software = backend.description.includes("software");
const now = software
  ? () => (process.cpuUsage().user + process.cpuUsage().system) / 1000
  : () => performance.now();

/** The least of several times, in milliseconds. */
async function time(work) {
  let least = Infinity;
  for (let round = 0; round < (software ? 1 : 10); round++) {
    const start = now();
    await work();
    least = Math.min(least, now() - start);
  }
  return least;
}

const PREFIX = 120;
function stepFor(sequences, own, fresh) {
  const pieces = range(sequences).map((i) => ({
    ids: range(fresh, 300 + i),
    slots: [...range(PREFIX), ...range(own, PREFIX + i * own)],
  }));
  const step = stepOf(pieces, {});
  return {
    ...step,
    draws: step.draws.map((draw) => ({ ...draw, temperature: 0.7, top_p: 0.95, uniform: 0.5 })),
  };
}

console.log(`${backend.description}, ${dtype} weights, behind a shared prefix of ${PREFIX} tokens`);
await backend.run(stepOf([{ ids: range(PREFIX, 300), slots: range(PREFIX) }]));
const steps = {
  "prefill 8 × 32": stepFor(8, 32, 32),
  "decode 32": stepFor(32, 33, 1),
  "decode 8": stepFor(8, 33, 1),
};
for (const [name, step] of Object.entries(steps)) {
  await backend.run(step); // compiles its kernels
  const whole = await time(() => backend.run(step));
  const { dispatches, repeat } = last;
  const idle = await time(() => repeat([]));
  const parts = [];
  for (const kernel of new Set(dispatches.map(([, binding]) => kernelOfBinding[binding]))) {
    const own = dispatches.filter(([, binding]) => kernelOfBinding[binding] === kernel);
    parts.push([kernel, Math.max(0, (await time(() => repeat(own))) - idle)]);
  }
  const sum = parts.reduce((total, [, ms]) => total + ms, 0);
  const shares = parts
    .sort((a, b) => b[1] - a[1])
    .map(([kernel, ms]) => `${kernel} ${((100 * ms) / sum).toFixed(0)}%`);
  console.log(
    `${name}: ${whole.toFixed(1)} ms, ${((1000 * step.tokens.length) / whole).toFixed(0)} tokens a second; ${shares.join(", ")}`,
  );
}
backend.close();
