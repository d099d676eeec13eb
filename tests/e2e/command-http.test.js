// The command's own HTTP client must tell the core what fetch would have told it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { networkEffects } from "../../web/network.js";
import { http } from "../../web/node/http.js";

const REPLY = "naïve ".repeat(50_000);
const FAILED = { failed: true, timed_out: false };
const TIMED_OUT = { failed: true, timed_out: true };

async function listen(t, handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

async function ask(client, url, request = {}) {
  const { value, bytes } = await client(
    {
      url,
      method: "POST",
      headers: [["authorization", "Bearer k"]],
      timeout_ms: 20_000,
      follow: false,
      ...request,
    },
    new TextEncoder().encode("é?"),
  );
  if (value.network_error) return { failed: true, timed_out: value.timed_out };
  return {
    status: value.status,
    body: new TextDecoder().decode(bytes),
    ...(value.retry_after && { wait: value.retry_after }),
  };
}

const encoded = (coding, encode) => [
  (_, response) => response.setHeader("content-encoding", coding).end(encode(REPLY)),
  { status: 200, body: REPLY },
];

const CASES = {
  "the request arrives whole": [
    async (request, response) =>
      response.end(
        `${request.headers.authorization} ${request.headers["content-length"]} ${await text(request)}`,
      ),
    { status: 200, body: "Bearer k 3 é?" },
  ],
  "a rate limit": [
    (_, response) => response.writeHead(429, { "retry-after": "7" }).end("slow"),
    { status: 429, body: "slow", wait: "7" },
  ],
  "a redirect is not followed": [
    (_, response) => response.writeHead(307, { location: "/next" }).end(),
    { status: 307, body: "" },
  ],
  gzip: encoded("gzip", gzipSync),
  brotli: encoded("br", brotliCompressSync),
  deflate: encoded("deflate", deflateSync),
  "bare deflate": encoded("deflate", deflateRawSync),
  "two codings": encoded("gzip, br", (reply) => brotliCompressSync(gzipSync(reply))),
  "damaged gzip": [
    (_, response) => response.setHeader("content-encoding", "gzip").end("not gzip at all"),
    FAILED,
  ],
  "a drop before the reply": [(request) => request.socket.destroy(), FAILED],
  "a drop in mid-reply": [
    (request, response) => response.write("half", () => request.socket.destroy()),
    FAILED,
  ],
  "no reply": [() => {}, TIMED_OUT, { timeout_ms: 100 }],
  "a reply that trickles for ever": [
    (_, response) => {
      const timer = setInterval(() => response.write("."), 10);
      response.on("close", () => clearInterval(timer));
    },
    TIMED_OUT,
    { timeout_ms: 200 },
  ],
  "a header that cannot be sent": [
    (_, response) => response.end(),
    FAILED,
    { headers: [["authorization", "a\nb"]] },
  ],
};

for (const [name, [handle, expected, request]] of Object.entries(CASES)) {
  test(`both clients agree: ${name}`, async (t) => {
    const { url } = await listen(t, handle);
    for (const client of [networkEffects.http, http])
      assert.deepEqual(await ask(client, url, request), expected);
  });
}

test("requests share a connection", async (t) => {
  const { server, url } = await listen(t, (_, response) => response.end());
  let connections = 0;
  server.on("connection", () => connections++);
  for (let i = 0; i < 5; i++) assert.equal((await ask(http, url)).status, 200);
  assert.equal(connections, 1);
});
