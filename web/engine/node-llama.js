// wllama under Node, which lacks the Web Worker and the `navigator` that it expects. The files are the site's.
import { resolveObjectURL } from "node:buffer";
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

const SITE = new URL("../../dist/site/", import.meta.url);

class WebWorker {
  onmessage = (/** @type {{data: unknown}} */ event) => void event;

  /** @param {string} url of a Blob of code */
  constructor(url) {
    // What it prints is in its messages too.
    this.worker = new Worker(new URL("node-llama-worker.js", import.meta.url), {
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    this.worker.on("message", (data) => this.onmessage({ data }));
    this.started = resolveObjectURL(url)
      ?.text()
      .then((code) => this.worker.postMessage(code));
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.started?.then(() => this.worker.postMessage(message));
  }

  terminate() {
    this.worker.terminate();
  }
}

/** Changes this thread's globals, so call it only in the engine's own. @returns {Promise<import("./llama.js").LlamaHost>} */
export async function llamaUnderNode() {
  Object.assign(globalThis, { Worker: WebWorker, document: { baseURI: SITE.href } });
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: { userAgent: "Node" } });
  return {
    Wllama: (await import(new URL("wllama.js", SITE).href)).Wllama,
    // The build for a Node without promise integration crashes on WebGPU.
    cpuOnly: !("Suspending" in WebAssembly),
    // Node fetches no file, but it does fetch a Blob.
    locate: async (name) =>
      name.endsWith(".js")
        ? URL.createObjectURL(new Blob([await readFile(new URL(name, SITE))]))
        : new URL(name, SITE).href,
  };
}
