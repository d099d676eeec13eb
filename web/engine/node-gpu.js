// WebGPU under Node.

/** @type {Promise<GPU | undefined> | undefined} kept because Dawn ends when it is collected */
let gpu;

async function openDawn() {
  // The package is optional, and its binary does not load on every system.
  const name = "webgpu";
  const dawn = await import(name).catch(() => undefined);
  Object.assign(globalThis, dawn?.globals);
  return dawn?.create([]);
}

export const getGpu = () => (gpu ??= openDawn());
