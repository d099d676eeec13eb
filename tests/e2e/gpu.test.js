// The WebGPU back end against transformers and against the CPU back end.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { root } from "../../scripts/shell.js";
import { findGpu, openBackend, range, readModel, stepOf } from "./support/probe.js";
import { randomModel, randomNumbers } from "./support/random-model.js";

const gpu = await findGpu();
const skip = !gpu && "needs the webgpu package and a Vulkan driver; `npm test` installs lavapipe";

// The back end chooses its kernels by what the adapter says of itself.
const SHAPES = {
  "a GPU": { vendor: "", architecture: "", model: "Card", description: "", fallback: false },
  "a software adapter": { fallback: true },
};

// With packed weights, the CPU rounds activations to 16 bits.
const PACKED_TOLERANCE = 4e-3;

const fixture = (name) => join(root, "tests", "fixtures", "models", name);

async function open(t, model, options) {
  const backend = await openBackend(model, options);
  t.after(backend.close);
  return backend;
}

function assertNear(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  assert.ok(expected.some((value) => Math.abs(value) > 0.5));
  const worst = actual.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
  assert.ok(worst <= tolerance, `logits differ by ${worst}`);
}

/** A long prefix; sequences of many lengths that share it, in scattered slots; then a token for each, for some, and for one. */
function sharedPrefixSteps(vocabulary, sequences) {
  const random = randomNumbers(5);
  const ids = (count) => range(count).map(() => Math.floor(random() * vocabulary));
  let used = 0;
  const take = (count) => range(count).map(() => (used++ * 37) % 509);
  const prefix = take(67);
  const pieces = range(sequences).map((i) => ({
    ids: ids(1 + (i % 3)),
    slots: [...prefix, ...take(1 + (i % 3))],
  }));
  const next = pieces.map(({ slots }) => ({ ids: ids(1), slots: [...slots, ...take(1)] }));
  return [
    stepOf([{ ids: [0, vocabulary - 1, ...ids(1)], slots: prefix.slice(0, 3) }], { draws: [] }),
    stepOf([...pieces, { ids: ids(64), slots: prefix }]),
    stepOf(next),
    stepOf(next.slice(-7)),
    stepOf(next.slice(-1)),
  ];
}

/** Runs the steps on both back ends, and gives the GPU's commands. */
async function compareWithCpu(t, model, { sequences = 9, tolerance = 2e-4, ...options }) {
  const commands = [];
  const around = (args, bytes, run) => (commands.push(...args.commands), run(args, bytes));
  const [cpu, backend] = [await open(t, model, options), await open(t, model, { gpu, around, ...options })];
  for (const step of sharedPrefixSteps(model.config.vocab_size, sequences)) {
    const [expected, actual] = [await cpu.run(step), await backend.run(step)];
    if (step.want_logits) assertNear(actual.logits, expected.logits, tolerance);
    assert.deepEqual(actual.drawn, expected.drawn);
  }
  return (kind) => commands.filter(([name]) => name === kind).map(([, first]) => first);
}

for (const [shape, adapter] of Object.entries(SHAPES)) {
  describe(`the kernels for ${shape}`, { skip }, () => {
    for (const name of ["llama", "llama3", "qwen2", "qwen3"]) {
      test(`${name} gives the logits and the greedy tokens of transformers`, async (t) => {
        const { cases } = JSON.parse(readFileSync(join(fixture(name), "expected.json")));
        const backend = await open(t, readModel(fixture(name)), {
          gpu,
          adapter,
          slots: 1536,
          most_step_tokens: 1024,
        });
        const slotsOf = (i, count) => range(count).map((position) => position * cases.length + i);
        let output = await backend.run(
          stepOf(cases.map(({ prompt_ids: ids }, i) => ({ ids, slots: slotsOf(i, ids.length) }))),
        );
        assertNear(
          output.logits,
          cases.flatMap(({ logits }) => logits),
          2e-4,
        );

        const drawn = [output.drawn];
        while (cases.some(({ greedy_ids }) => greedy_ids.length > drawn.length)) {
          const pieces = cases.map(({ prompt_ids }, i) => ({
            ids: [output.drawn[i]],
            slots: slotsOf(i, prompt_ids.length + drawn.length),
          }));
          output = await backend.run(stepOf(pieces, {}));
          drawn.push(output.drawn);
        }
        cases.forEach(({ greedy_ids }, i) =>
          assert.deepEqual(
            drawn.slice(0, greedy_ids.length).map((ids) => ids[i]),
            greedy_ids,
          ),
        );
      });
    }

    test("8-bit weights stay near transformers, and equal the CPU's", async (t) => {
      const model = readModel(fixture("qwen3"));
      const [{ prompt_ids: ids, logits }] = JSON.parse(
        readFileSync(join(fixture("qwen3"), "expected.json")),
      ).cases;
      const step = stepOf([{ ids, slots: range(ids.length) }]);
      const output = await (await open(t, model, { gpu, adapter, weight_bits: 8 })).run(step);
      assertNear(output.logits, logits, 0.25);
      assertNear(
        output.logits,
        (await (await open(t, model, { weight_bits: 8 })).run(step)).logits,
        PACKED_TOLERANCE,
      );
    });

    test("sizes that fill no tile equal the CPU's", async (t) => {
      const model = randomModel({
        model_type: "qwen2",
        hidden: 70,
        intermediate: 97,
        heads: 7,
        kv_heads: 1,
        head: 10,
        vocabulary: 131,
      });
      await compareWithCpu(t, model, { adapter });
      await compareWithCpu(t, model, { adapter, half_cache: true, tolerance: 0.01 });
    });

    test("matrices, the cache and the logits are split to fit a small limit", async (t) => {
      const most_bytes = 288 * 1024;
      const sizes = { hidden: 380, intermediate: 250, heads: 6, kv_heads: 3, head: 24, vocabulary: 1001 };
      const options = {
        adapter: { ...adapter, most_bytes },
        slots: 1200,
        most_step_tokens: 128,
        sequences: 30,
      };
      const all = await compareWithCpu(t, randomModel({ model_type: "qwen3", ...sizes }), options);
      assert.ok(Math.max(...all("buffer")) <= most_bytes);
      assert.deepEqual(
        ["embed", "rope"].map((kernel) => all("kernel").filter((name) => name === kernel).length),
        [3, 2],
      );
    });
  });
}

describe("the GPU back end", { skip }, () => {
  const small = { hidden: 32, intermediate: 32, heads: 2, kv_heads: 1, head: 16, layers: 1 };
  const prompt = [{ ids: [1, 2, 3], slots: range(3) }];

  const tiled = {
    "16 bits": [{ hidden: 130, intermediate: 2100 }, {}],
    "8 bits": [
      { hidden: 130, intermediate: 2100 },
      { weight_bits: 8, tolerance: PACKED_TOLERANCE },
    ],
    Q4_K: [{ hidden: 256, intermediate: 256, heads: 16, type: "Q4_K" }, { tolerance: PACKED_TOLERANCE }],
    Q6_K: [{ hidden: 256, intermediate: 256, heads: 16, type: "Q6_K" }, { tolerance: PACKED_TOLERANCE }],
  };
  for (const [name, [sizes, options]] of Object.entries(tiled)) {
    test(`tiles equal the CPU's at ${name}`, async (t) => {
      const model = randomModel({ ...small, ...sizes, vocabulary: 8200 });
      const all = await compareWithCpu(t, model, {
        adapter: SHAPES["a GPU"],
        ...options,
        sequences: 40,
        most_step_samples: 41,
      });
      assert.ok(all("kernel").includes("matmul_tiled"));
    });
  }

  test("tokens sampled in several rounds equal the CPU's", async (t) => {
    // Rows of the head repeat, so tokens tie.
    const model = randomModel({ ...small, vocabulary: 2051, distinct_rows: 700 });
    const random = randomNumbers(9);
    const draws = range(300).map((i) => ({
      token: i % 100,
      temperature: [0, 0.05, 0.7, 1, 2.5, 1, 0.7][i % 7],
      top_p: [1, 0.95, 0.5, 1e-6, 0.9, 1][i % 6],
      uniform: i % 11 === 0 ? 0 : random(),
    }));
    const step = stepOf([{ ids: range(100), slots: range(100) }], { draws, want_logits: true });
    const options = { most_step_samples: 300, adapter: { most_bytes: 700_000 } };
    const expected = await (await open(t, model, options)).run(step);
    const actual = await (await open(t, model, { gpu, ...options })).run(step);
    assertNear(actual.logits, expected.logits, 2e-4);
    assert.deepEqual(actual.drawn, expected.drawn);
    assertNear(actual.logprobs, expected.logprobs, 2e-4);
    assert.ok(new Set(actual.drawn).size > 100);
  });

  test("4-bit weights stay packed, at 5 bits each with their scales", async (t) => {
    let written = 0;
    const around = (args, bytes, run) => ((written += bytes.length), run(args, bytes));
    const model = randomModel({
      ...small,
      hidden: 256,
      intermediate: 512,
      heads: 16,
      kv_heads: 4,
      type: "Q4_K",
    });
    await open(t, model, { gpu, around });
    const inFile = model.tensors.reduce((sum, { bytes }) => sum + bytes.length, 0);
    assert.ok(written > inFile && written < 1.13 * inFile, `${written} bytes for ${inFile}`);
  });

  test("names the adapter, and says when it is software", async (t) => {
    const named = async (adapter) => (await open(t, randomModel(small), { gpu, adapter })).description;
    assert.equal(await named(SHAPES["a GPU"]), "WebGPU (Card)");
    assert.equal(
      await named({ ...SHAPES["a GPU"], model: "0xc0de", architecture: "swiftshader" }),
      "WebGPU (swiftshader, a software adapter)",
    );
  });

  /** The GPU, with each of its devices handed to `change` first. */
  const tampered = (change) => ({
    async requestAdapter() {
      const adapter = await gpu.requestAdapter();
      const requestDevice = async (wanted) => change(await adapter.requestDevice(wanted));
      return { limits: adapter.limits, info: adapter.info, requestDevice };
    },
  });

  test("a lost device fails that step and the next", async (t) => {
    let device;
    const backend = await open(t, randomModel(small), { gpu: tampered((opened) => (device = opened)) });
    await backend.run(stepOf(prompt));
    device.destroy();
    for (const step of [stepOf(prompt), stepOf(prompt)])
      await assert.rejects(backend.run(step), /device was lost.*Resume the run/s);
  });

  test("too little memory fails the load", async () => {
    const full = tampered((device) => {
      const pop = device.popErrorScope.bind(device);
      return Object.assign(device, {
        popErrorScope: () => pop().then(() => ({ message: "allocation failed" })),
      });
    });
    await assert.rejects(openBackend(randomModel(small), { gpu: full }), /too little memory.*8-bit/);
    await assert.rejects(
      openBackend(randomModel(small), { gpu, adapter: { most_bytes: 16384 } }),
      /in one piece, and the limit is 16,384/,
    );
  });

  test("a cache that memory refuses leaves the model working, and one that it allows is larger", async (t) => {
    let full = false;
    const filling = tampered((device) => {
      const [push, pop] = [device.pushErrorScope.bind(device), device.popErrorScope.bind(device)];
      const scopes = [];
      return Object.assign(device, {
        pushErrorScope: (scope) => (scopes.push(scope), push(scope)),
        popErrorScope() {
          if (scopes.pop() !== "out-of-memory" || !full) return pop();
          full = false;
          return pop().then(() => ({ message: "allocation failed" }));
        },
      });
    });
    const backend = await open(t, randomModel(small), { gpu: filling });
    const { logits } = await backend.run(stepOf(prompt));
    full = true;
    assert.equal(await backend.resize(5000), false);
    assertNear((await backend.run(stepOf(prompt))).logits, logits, 0);
    assert.equal(await backend.resize(2 ** 30), false);
    assert.equal(await backend.resize(5000), true);
    assertNear((await backend.run(stepOf([{ ids: [1, 2, 3], slots: range(3, 4997) }]))).logits, logits, 0);
  });

  test("a command that WebGPU rejects fails the step", async (t) => {
    const around = ({ id, commands }, bytes, run) =>
      run({ id, commands: commands.map((c) => (c[0] === "kernel" ? [c[0], c[1], "?"] : c)) }, bytes);
    const backend = await open(t, randomModel(small), { gpu, around });
    await assert.rejects(backend.run(stepOf(prompt)), /WebGPU failed/);
  });

  test("weights that are not numbers give an error, not a token", async (t) => {
    const model = randomModel(small);
    model.tensors.find(({ name }) => name === "lm_head.weight").bytes.fill(0xff, 640, 642);
    await assert.rejects((await open(t, model, { gpu })).run(stepOf(prompt)), /not a finite number/);
  });
});
