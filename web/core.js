// Loads the WASM core and carries messages between it and a host. See src/host/platform/platform.hpp.

/**
 * @typedef {{value?: unknown, bytes?: Uint8Array} | void} Outcome
 * @typedef {(args: any, bytes: Uint8Array<ArrayBuffer>) => Outcome | Promise<Outcome>} Effect
 * @typedef {object} Core
 * @property {any} module the Emscripten module
 * @property {(name: string, value?: unknown, bytes?: Uint8Array) => void} send calls the C++ EventHandler of that name
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @param {(options: object) => Promise<any>} createModule the default export of demur.mjs
 * @param {Record<string, Effect>} effects
 * @param {object} [moduleOptions]
 * @returns {Promise<Core>}
 */
export async function loadCore(createModule, effects, moduleOptions = {}) {
  /** @type {(pointer: number, size: number) => Uint8Array<ArrayBuffer>} */
  const copyOut = (pointer, size) => module.HEAPU8.slice(pointer >>> 0, (pointer >>> 0) + size);

  /**
   * @param {object} envelope
   * @param {Uint8Array} [bytes]
   * @returns {void}
   */
  function deliver(envelope, bytes = new Uint8Array()) {
    const fits = [encoder.encode(JSON.stringify(envelope)), bytes].every((part, slot) => {
      // Reserving may grow the memory, so the heap is looked up after it.
      const pointer = part.length < 2 ** 32 ? module._demur_reserve(slot, part.length) >>> 0 : 0;
      if (pointer !== 0) module.HEAPU8.set(part, pointer);
      return pointer !== 0;
    });
    if (!fits) return deliver({ ...envelope, error: "ENOMEM: there is not enough memory" });
    module._demur_deliver();
  }

  /** @type {(id: number, head: number, headSize: number, body: number, bodySize: number) => Promise<void>} */
  async function perform(id, head, headSize, body, bodySize) {
    const [name, args] = JSON.parse(decoder.decode(copyOut(head, headSize)));
    /** @type {{value?: unknown, bytes?: Uint8Array, error?: string}} */
    const { value, bytes, error } = await (async () =>
      (await effects[name](args, copyOut(body, bodySize))) ?? {})().catch((thrown) => ({
      error: String(thrown?.message || thrown),
    }));
    if (id !== 0) deliver({ id, value, error }, bytes);
    else if (error) console.error(`${name}: ${error}`);
  }

  const module = await createModule({ ...moduleOptions, perform });
  return { module, send: (name, value, bytes) => deliver({ event: name, value }, bytes) };
}
