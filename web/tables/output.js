// What a table's unpacker writes, kept within the limits that the core gives.

/** @typedef {{bytes: number, rows: number, cells: number}} Limits */

export class BeyondLimit extends Error {}

/** @type {(limits: Limits, kind: keyof Limits, count: number) => void} */
export function checkLimit(limits, kind, count) {
  if (count <= limits[kind]) return;
  throw new BeyondLimit(
    kind === "bytes" ? `${limits.bytes / 1e6} MB` : `${limits[kind].toLocaleString("en")} ${kind}`,
  );
}

/** Lines of JSON. It counts as it goes, since a small file can repeat one long text many times. */
export class Output {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  parts = [];
  size = 0;
  #waiting = "";

  /** @param {Limits} limits */
  constructor(limits) {
    this.limits = limits;
  }

  /** @param {string} line */
  add(line) {
    this.#waiting += `${line}\n`;
    if (this.#waiting.length > 1 << 20) this.flush();
  }

  flush() {
    const part = new TextEncoder().encode(this.#waiting);
    this.#waiting = "";
    this.parts.push(part);
    checkLimit(this.limits, "bytes", (this.size += part.length));
  }

  async bytes(firstLine = "") {
    this.flush();
    return new Uint8Array(await new Blob([firstLine, ...this.parts]).arrayBuffer());
  }
}
