// A model hub on loopback that serves folders, with a content network at another origin. Pages may call both.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "./command.js";

export const tinyModel = (name) => join(root, "tests/fixtures/models", name);
export const tinyGguf = (name) => join(root, "tests/fixtures/gguf", name);
export const filesOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const blobId = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
const isLarge = (name) => /\.(safetensors|gguf)$/.test(name);

/** A repository as quantizers publish them, with a file for each engine. Its name alone picks the first. */
export const ggufRepository = () => ({
  "tiny-q4_k_m.gguf": readFileSync(tinyGguf("llama-Q4_K_M.gguf")),
  "foreign/granite-Q8_0.gguf": readFileSync(tinyGguf("granite-Q8_0.gguf")),
  "tiny-F16.gguf": readFileSync(tinyGguf("llama-F16.gguf")),
  "mmproj-Q4_K_M.gguf": Buffer.from("not a model"),
});

export const commitOf = (files) =>
  blobId(
    Object.entries(files)
      .map(([name, bytes]) => name + sha256(bytes))
      .join(),
  );

export const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization, range",
  "access-control-expose-headers": "*",
};

/**
 * `models` holds each model's files by name, under its id, and may be changed later. So may `hub.options`:
 * - `token`: the models are gated, and open only to it
 * - `bare`: like a mirror, it lists no sizes or hashes, and serves large files itself with the hash as their ETag
 * - `ignoreRange`: it always sends the whole file
 * - `stallAt`: it falls silent at this offset of a large file
 * - `breakWhen`: there the connection breaks, once the promise that this function returns has settled
 * - `damage`: large files arrive with one bit wrong
 */
export async function startHub(t, models, options = {}) {
  const hub = { requests: [], options, models };

  function sendFile(request, response, name, whole, etag) {
    const { stallAt, breakWhen, damage, ignoreRange } = hub.options;
    const bytes = Buffer.from(whole);
    if (damage && isLarge(name)) bytes[bytes.length - 1] ^= 1;
    const from = ignoreRange ? 0 : Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    if (from > 0 && from >= bytes.length) return response.writeHead(416, CORS).end();
    const range = from > 0 && { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
    response.writeHead(from > 0 ? 206 : 200, {
      ...CORS,
      ...range,
      etag: `"${etag}"`,
      "content-length": bytes.length - from,
    });
    if (!isLarge(name) || stallAt === undefined) return response.end(bytes.subarray(from));
    response.flushHeaders();
    response.write(bytes.subarray(from, stallAt));
    breakWhen?.().finally(() => request.socket.destroy());
  }

  function describe([rfilename, bytes]) {
    if (hub.options.bare) return { rfilename };
    const size = Buffer.byteLength(bytes);
    return isLarge(rfilename)
      ? { rfilename, size, blobId: blobId("a pointer"), lfs: { sha256: sha256(bytes), size } }
      : { rfilename, size, blobId: blobId(Buffer.from(bytes)) };
  }

  function respond(host, request, response) {
    const send = (status, body = "", headers = {}) =>
      response.writeHead(status, { ...CORS, ...headers }).end(body);
    if (request.method === "OPTIONS") return send(204);
    const path = request.url.split("?")[0];
    hub.requests.push({ host, path, headers: request.headers });
    const [, id, revision, name] =
      /^\/api\/models\/(.+)\/revision\/(.+)$/.exec(path) ?? /^\/(.+)\/resolve\/(\w+)\/(.+)$/.exec(path) ?? [];
    const files = hub.models[id];
    if (!files) return send(401, '{"error": "Invalid username or password."}');
    const commit = commitOf(files);
    if (revision !== "main" && revision !== commit) return send(404);
    if (!name)
      return send(200, JSON.stringify({ id, sha: commit, siblings: Object.entries(files).map(describe) }));
    if (!files[name]) return send(404);
    // As on the real content network, this ETag has the length of a SHA-256 but is not the file's.
    if (host === "content") return sendFile(request, response, name, files[name], sha256(name));
    const { authorization } = request.headers;
    if (hub.options.token && authorization !== `Bearer ${hub.options.token}`)
      return send(authorization ? 403 : 401, `No access for ${authorization}`);
    if (isLarge(name) && !hub.options.bare) return send(302, "", { location: hub.contentUrl + path });
    sendFile(
      request,
      response,
      name,
      files[name],
      isLarge(name) ? sha256(files[name]) : blobId(Buffer.from(files[name])),
    );
  }

  const servers = ["hub", "content"].map((host) =>
    createServer((request, response) => respond(host, request, response)).listen(0, "127.0.0.1"),
  );
  await Promise.all(servers.map((server) => once(server, "listening")));
  [hub.url, hub.contentUrl] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  hub.close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  t.after(hub.close);
  return hub;
}
