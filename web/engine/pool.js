// A host's local models, by name. A page without special headers has no threads, so on the CPU a model runs in
// several workers, each with its own copy of the weights.
import { startEngine } from "./client.js";

/**
 * @typedef {{engine: import("./client.js").Engine, busy: number}} Member
 * @typedef {{members: Member[], memory: number}} Pool
 */

// With more, a run's usual 64 requests would make batches too small to pay for reading the weights.
const MOST_WORKERS = 8;
const SHARE_OF_MEMORY = 0.5;

/**
 * @param {() => any} newWorker
 * @param {{cores: number, memory: number}} machine
 */
export function enginePools(newWorker, machine) {
  /** @type {Map<string, Pool>} */
  const pools = new Map();
  const mostWorkers = Math.min(machine.cores, MOST_WORKERS);

  /** @param {Pool} pool */
  function addMember(pool) {
    const member = { engine: startEngine(newWorker()), busy: 0 };
    pool.members.push(member);
    return member;
  }

  /** @param {string} name */
  function close(name) {
    for (const { engine } of pools.get(name)?.members ?? []) engine.close();
    pools.delete(name);
  }

  /** @type {(pool: Pool, source: import("./client.js").ModelSource) => Promise<unknown>} */
  function addCopies(pool, source) {
    const held = [...pools.values()].reduce((sum, { members, memory }) => sum + members.length * memory, 0);
    const length = Math.min(
      mostWorkers - 1,
      Math.floor((machine.memory * SHARE_OF_MEMORY - held) / pool.memory),
    );
    const copies = Array.from({ length }, () => addMember(pool));
    return Promise.all(
      copies.map((copy) =>
        // The model runs without a copy that memory refuses.
        copy.engine
          .load({ ...source, device: "cpu" })
          .catch(() => pool.members.splice(pool.members.indexOf(copy), 1)),
      ),
    );
  }

  return {
    /** @type {(name: string, source: import("./client.js").ModelSource, onProgress: (done: number, size: number) => void) => Promise<import("./client.js").LoadedModel & {workers: number}>} */
    async load(name, source, onProgress) {
      close(name);
      /** @type {Pool} */
      const pool = { members: [], memory: 0 };
      pools.set(name, pool);
      const model = await addMember(pool).engine.load(source, onProgress);
      pool.memory = model.memory ?? 0;
      if (model.path === "cpu" && pool.memory > 0) await addCopies(pool, source);
      if (pools.get(name) !== pool) throw new Error("The local model was closed.");
      return { ...model, workers: pool.members.length };
    },

    /** @type {(name: string, request: import("./client.js").Request) => Promise<import("./client.js").Reply | {error: string, fatal: boolean}>} */
    async generate(name, request) {
      const member = pools.get(name)?.members.reduce((a, b) => (b.busy < a.busy ? b : a));
      if (!member) return { error: "It was closed. Resume the run.", fatal: true };
      member.busy++;
      return member.engine
        .generate(request)
        .catch(({ message, fatal }) => ({ error: message, fatal }))
        .finally(() => member.busy--);
    },

    /** @param {string} device */
    async gauge(device) {
      const engine = startEngine(newWorker());
      const { products_per_second, path } = await engine.gauge(device).finally(engine.close);
      return { products_per_second, workers: path === "cpu" ? mostWorkers : 1 };
    },

    close,
  };
}
