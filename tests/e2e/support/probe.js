// Drives the engine's back ends step by step, through the module that tests/probe/probe.cpp makes.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../../scripts/shell.js";
import { loadCore } from "../../../web/core.js";
import { gpuEffects } from "../../../web/engine/gpu.js";

// In the order of TensorRole and NumberType in src/engine/backend.hpp.
const ROLES = ["embed_tokens.weight", "lm_head.weight", "norm.weight", "input_layernorm.weight"].concat(
  [
    "q_proj.weight",
    "k_proj.weight",
    "v_proj.weight",
    "q_proj.bias",
    "k_proj.bias",
    "v_proj.bias",
    "q_norm.weight",
    "k_norm.weight",
  ],
  [
    "o_proj.weight",
    "post_attention_layernorm.weight",
    "gate_proj.weight",
    "up_proj.weight",
    "down_proj.weight",
  ],
);
const TYPES = ["BF16", "F16", "F32", "Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0", "Q4_K", "Q5_K", "Q6_K"];
const probePath = join(root, "build", "wasm", "probe.mjs");

/** Dawn for Node; undefined if it has no adapter, or the probe is not built. `npm test` provides both. */
export async function findGpu() {
  if (!existsSync(probePath)) return undefined;
  const gpu = await import("webgpu").then(
    ({ create }) => create([]),
    () => undefined,
  );
  return (await gpu?.requestAdapter()) ? gpu : undefined;
}

function readTensors(path) {
  const file = readFileSync(path);
  const start = 8 + Number(file.readBigUInt64LE());
  return Object.entries(JSON.parse(file.subarray(8, start)))
    .filter(([, entry]) => entry.data_offsets)
    .map(([name, { dtype, shape, data_offsets }]) => ({
      name,
      dtype,
      shape,
      bytes: file.subarray(...data_offsets.map((at) => start + at)),
    }));
}

/** A model folder as `{config, tensors}`; a tensor is `{name, dtype, shape, bytes}`. */
export function readModel(folder) {
  const tensors = readdirSync(folder).flatMap((name) =>
    name.endsWith(".safetensors") ? readTensors(join(folder, name)) : [],
  );
  return { config: JSON.parse(readFileSync(join(folder, "config.json"))), tensors };
}

/**
 * Loads a model into a back end in a module of its own. `adapter` overrides what the GPU says of itself,
 * and `around(args, bytes, run)` stands between the back end and the bridge.
 */
export async function openBackend(
  { config, tensors },
  { gpu, adapter, around, chunkRows = 64, ...options } = {},
) {
  const bridge = gpuEffects(async () => gpu);
  let answer;
  const core = await loadCore((await import(pathToFileURL(probePath))).default, {
    ...bridge,
    gpu_open: async () => ({
      value: await bridge.gpu_open().then(({ value }) => value && { ...value, ...adapter }),
    }),
    gpu_run: (args, bytes) => (around ? around(args, bytes, bridge.gpu_run) : bridge.gpu_run(args, bytes)),
    reply: (value, bytes) => answer({ ...value, logits: new Float32Array(bytes.buffer) }),
  });
  const close = () => core.send("close");
  async function ask(name, value) {
    const reply = await new Promise((resolve) => {
      answer = resolve;
      core.send(name, value);
    });
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  const stored_type = tensors[0].dtype === "F32" ? 0 : TYPES.indexOf(tensors[0].dtype);
  const defaults = { weight_bits: 16, stored_type, slots: 512, most_step_tokens: 192, most_step_samples: 16 };
  try {
    const { description } = await ask("open", {
      config,
      device: gpu ? "gpu" : "cpu",
      ...defaults,
      ...options,
    });
    for (const { name, dtype, shape, bytes } of tensors) {
      const [rows, columns] = shape.length === 1 ? [1, ...shape] : shape;
      const role = ROLES.indexOf(name.split(".").slice(-2).join("."));
      const tensor = {
        role,
        layer: Number(/layers\.(\d+)/.exec(name)?.[1] ?? 0),
        columns,
        type: TYPES.indexOf(dtype),
      };
      for (let first_row = 0; first_row < rows; first_row += chunkRows) {
        const count = Math.min(chunkRows, rows - first_row);
        const [from, to] = [first_row, first_row + count].map((row) => (row * bytes.length) / rows);
        core.send("load", { ...tensor, first_row, rows: count }, bytes.subarray(from, to));
      }
    }
    await ask("finish");
    return {
      description,
      run: (step) => ask("run", step),
      resize: async (slots) => (await ask("resize", { slots })).grown,
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

/** A step from pieces `{ids, slots}`: the ids are the last tokens of the sequence that has those slots. It draws after each piece. */
export function stepOf(pieces, more = { want_logits: true }) {
  const step = { tokens: [], slots: [], draws: [], ...more };
  for (const { ids, slots } of pieces) {
    step.tokens.push(
      ...ids.map((id, i) => ({ id, position: slots.length - ids.length + i, first_slot: step.slots.length })),
    );
    step.slots.push(...slots);
    if (!more.draws) step.draws.push({ token: step.tokens.length - 1 });
  }
  return step;
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);
