// Carries the engine's commands to WebGPU, and bytes back. src/engine/gpu/device.hpp lists the commands.
/// <reference types="@webgpu/types" />

// The flags of GPUBufferUsage and GPUMapMode, which are not globals under Node.
const [MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE] = [1, 4, 8, 64, 128];

// Encoding a step takes a few milliseconds, so the GPU is given its first dispatches while the rest are encoded.
const DISPATCHES_A_SUBMISSION = 64;

/**
 * @typedef {object} Session
 * @property {GPU} gpu kept because Dawn for Node ends when it is collected
 * @property {GPUDevice} device
 * @property {GPUBuffer[]} buffers
 * @property {GPUComputePipeline[]} kernels
 * @property {{kernel: GPUComputePipeline, group: GPUBindGroup}[]} bindings
 * @property {Promise<unknown>} checked settles when all commands so far have been checked
 * @property {{kind: "memory" | "lost" | "fault", message: string}} [failure] the first, which causes the rest
 */

/**
 * Encodes the commands and submits them.
 * @param {Session} session
 * @param {any[][]} commands
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {GPUBuffer[]} a buffer for each read
 */
function submit({ device, buffers, kernels, bindings }, commands, bytes) {
  let encoder = device.createCommandEncoder();
  let dispatched = 0;
  const reads = [];
  let pass;
  let written = 0;
  for (const [name, a, b, c] of commands) {
    if (name === "dispatch") {
      pass ??= encoder.beginComputePass();
      pass.setPipeline(bindings[a].kernel);
      pass.setBindGroup(0, bindings[a].group);
      pass.dispatchWorkgroups(b, c);
      if (++dispatched % DISPATCHES_A_SUBMISSION > 0) continue;
      pass.end();
      pass = undefined;
      device.queue.submit([encoder.finish()]);
      encoder = device.createCommandEncoder();
    } else if (name === "write") {
      device.queue.writeBuffer(buffers[a], b, bytes, written, c);
      written += c;
    } else if (name === "read") {
      pass?.end();
      pass = undefined;
      const copy = device.createBuffer({ size: b, usage: MAP_READ | COPY_DST });
      encoder.copyBufferToBuffer(buffers[a], 0, copy, 0, b);
      reads.push(copy);
    } else if (name === "buffer") {
      buffers.push(device.createBuffer({ size: a, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST }));
    } else if (name === "destroy") {
      buffers[a].destroy();
    } else if (name === "kernel") {
      const module = device.createShaderModule({ label: a, code: b });
      kernels.push(
        device.createComputePipeline({ label: a, layout: "auto", compute: { module, entryPoint: "main" } }),
      );
    } else if (name === "bind") {
      const entries = b.map((/** @type {number} */ id, /** @type {number} */ binding) => ({
        binding,
        resource: { buffer: buffers[id] },
      }));
      bindings.push({
        kernel: kernels[a],
        group: device.createBindGroup({ layout: kernels[a].getBindGroupLayout(0), entries }),
      });
    }
  }
  pass?.end();
  device.queue.submit([encoder.finish()]);
  return reads;
}

/** @param {GPUBuffer[]} reads */
async function readBack(reads) {
  await Promise.all(reads.map((buffer) => buffer.mapAsync(MAP_READ)));
  const bytes = new Uint8Array(reads.reduce((size, buffer) => size + buffer.size, 0));
  let offset = 0;
  for (const buffer of reads) {
    bytes.set(new Uint8Array(buffer.getMappedRange()), offset);
    offset += buffer.size;
    buffer.destroy();
  }
  return bytes;
}

/**
 * @param {Session} session
 * @param {any[][]} commands
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function run(session, commands, bytes) {
  if (session.failure) return { value: session.failure };
  const { device } = session;
  /** @type {GPUErrorFilter[]} */
  const scopes = ["internal", "validation", "out-of-memory"];
  for (const scope of scopes) device.pushErrorScope(scope);
  const reading = (async () => readBack(submit(session, commands, bytes)))().catch(async (thrown) => {
    // Only a lost device aborts a read here, and it may say why a little later.
    if (thrown?.name === "AbortError") await device.lost;
    return new Error(thrown?.message);
  });
  const errors = Promise.all(scopes.map(() => device.popErrorScope().catch(() => null)));
  /** @type {Session["failure"]} */
  let failedTrial;
  session.checked = Promise.all([errors, session.checked]).then(([[memory, invalid, internal]]) => {
    const error = memory ?? invalid ?? internal;
    if (memory && commands.some(([name]) => name === "trial"))
      failedTrial = { kind: "memory", message: memory.message };
    else if (error) session.failure ??= { kind: memory ? "memory" : "fault", message: error.message };
  });
  const [read] = await Promise.all([reading, session.checked]);
  if (read instanceof Error) {
    session.failure ??= { kind: "fault", message: read.message };
    return { value: session.failure };
  }
  return { value: session.failure ?? failedTrial, bytes: read };
}

/**
 * @param {() => Promise<GPU | undefined>} getGpu
 * @returns {Record<string, import("../core.js").Effect>}
 */
export function gpuEffects(getGpu) {
  /** @type {Record<number, Session>} */
  const sessions = {};
  let opened = 0;
  return {
    async gpu_open() {
      const gpu = await getGpu();
      const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" });
      if (!gpu || !adapter) return {};
      const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
      const device = await adapter.requestDevice({
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
      });
      /** @type {Session} */
      const session = { gpu, device, buffers: [], kernels: [], bindings: [], checked: Promise.resolve() };
      device.lost.then(({ message }) => (session.failure ??= { kind: "lost", message }));
      sessions[++opened] = session;
      const { vendor, architecture, device: model, description, isFallbackAdapter } = adapter.info ?? {};
      const most_bytes = Math.min(maxBufferSize, maxStorageBufferBindingSize);
      return {
        value: {
          id: opened,
          vendor,
          architecture,
          model,
          description,
          fallback: isFallbackAdapter,
          most_bytes,
        },
      };
    },
    gpu_run: ({ id, commands }, bytes) => run(sessions[id], commands, bytes),
    gpu_close({ id }) {
      sessions[id].device.destroy();
      delete sessions[id];
    },
  };
}
