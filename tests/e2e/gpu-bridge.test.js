// How the bridge to WebGPU tells a lost device from a fault, on a scripted device.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gpuEffects } from "../../web/engine/gpu.js";

/** Reads from a device whose reads fail with an error called `name`, and gives the failure. */
async function failedRead(name, lost) {
  const device = {
    lost,
    queue: { submit() {} },
    pushErrorScope() {},
    popErrorScope: async () => null,
    createCommandEncoder: () => ({ copyBufferToBuffer() {}, finish() {} }),
    createBuffer: () => ({ mapAsync: () => Promise.reject(new DOMException("no read", name)) }),
  };
  const adapter = { limits: {}, requestDevice: async () => device };
  const bridge = gpuEffects(async () => ({ requestAdapter: async () => adapter }));
  const { id } = (await bridge.gpu_open()).value;
  return (await bridge.gpu_run({ id, commands: [["read", 0, 4]] }, new Uint8Array())).value;
}

test("an aborted read waits for the device to say that it is lost, however long that takes", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let lose;
  const failure = failedRead("AbortError", new Promise((resolve) => (lose = resolve)));
  await setImmediate();
  t.mock.timers.tick(60_000);
  await setImmediate();
  lose({ message: "driver reset" });
  assert.deepEqual(await failure, { kind: "lost", message: "driver reset" });
});

test("any other failed read is a fault, on a device that is never lost", async () =>
  assert.deepEqual(await failedRead("OperationError", new Promise(() => {})), {
    kind: "fault",
    message: "no read",
  }));
