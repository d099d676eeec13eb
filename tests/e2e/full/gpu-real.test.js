// Real weights have outliers that random ones lack, and a vocabulary of real size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { realWeights } from "../../../scripts/weights.js";
import { findGpu, openBackend, range, readModel, stepOf } from "../support/probe.js";

const gpu = await findGpu();
const folder = await realWeights();
const skip =
  (!gpu || !folder) && "needs a WebGPU adapter and SmolLM2-135M-Instruct; `npm run test:full` fetches both";

test("SmolLM2 gives the CPU's logits and sampled tokens on WebGPU", { skip }, async (t) => {
  const model = readModel(folder);
  const ids = [1, 4093, 198, 1780, 314, 260, 3575, 282];
  const draws = range(16).map((i) => ({
    token: i % 8,
    temperature: i < 8 ? 0 : 0.7,
    top_p: 0.9,
    uniform: (i % 8) / 8 + 0.03,
  }));
  const outputs = [];
  for (const device of [{}, { gpu }]) {
    const backend = await openBackend(model, { ...device, slots: 16, chunkRows: 1024 });
    outputs.push(await backend.run(stepOf([{ ids, slots: range(8) }], { draws, want_logits: true })));
    backend.close();
  }
  const [expected, actual] = outputs;
  const worst = expected.logits.reduce(
    (most, logit, i) => Math.max(most, Math.abs(logit - actual.logits[i])),
    0,
  );
  t.diagnostic(`logits differ by at most ${worst}`);
  assert.ok(worst < 2e-3);
  assert.deepEqual(actual.drawn, expected.drawn);
});
