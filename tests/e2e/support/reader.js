// The reader's real weights, served on loopback as the hub serves them: whole, or by ranges.
import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { READERS_ENCODER, realWeights } from "../../../scripts/weights.js";
import { needs } from "./command.js";
import { CORS } from "./hub-server.js";

const folder = realWeights(READERS_ENCODER);

export const needsReader = needs(folder, `${READERS_ENCODER.id} has not been downloaded`);

/** `hub.bytes` counts what it has sent. With `hub.ignoreRange` it is a mirror that always sends the whole file. */
export async function startReaderHub(t) {
  const hub = { requests: [], bytes: 0, ignoreRange: false };
  const server = createServer((request, response) => {
    if (request.method === "OPTIONS") return response.writeHead(204, CORS).end();
    hub.requests.push(request.url);
    if (!request.url.startsWith(`/${READERS_ENCODER.id}/resolve/${READERS_ENCODER.commit}/`))
      return response.writeHead(404, CORS).end();
    const path = join(folder, basename(request.url));
    const { size } = statSync(path);
    const range = !hub.ignoreRange && /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "");
    const [start, end] = range ? [Number(range[1]), Number(range[2] || size - 1)] : [0, size - 1];
    hub.bytes += end - start + 1;
    response.writeHead(range ? 206 : 200, {
      ...CORS,
      "content-length": end - start + 1,
      ...(range && { "content-range": `bytes ${start}-${end}/${size}` }),
    });
    createReadStream(path, { start, end }).pipe(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  hub.url = `http://127.0.0.1:${server.address().port}`;
  hub.env = { HF_ENDPOINT: hub.url };
  hub.close = () => server.close().closeAllConnections();
  t.after(hub.close);
  return hub;
}
