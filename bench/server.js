// `node bench/server.js LATENCY_MS REFUSE_EVERY REASONING_BYTES` is a simulated chat API on loopback.
// It prints its address. GET /tally returns what it has seen since the last time.
import { createServer } from "node:http";
import { answerTo, numberIn } from "./questions.js";

const [latencyMs, refuseEvery, reasoningBytes] = process.argv.slice(2).map(Number);
const THOUGHT = 'The register says "port", but which?\nI should look at the ship’s first voyage again. ';
const reasoning = THOUGHT.repeat(reasoningBytes / Buffer.byteLength(THOUGHT)) || undefined;

/** @type {Set<number>} */
const asked = new Set();
let requests = 0;
let inFlight = 0;
let mostInFlight = 0;

/** @param {number} number */
function replyTo(number) {
  const isNew = !asked.has(number);
  asked.add(number);
  if (isNew && refuseEvery > 0 && number % refuseEvery === 0) return "I don't know.";
  return answerTo(number % 3 === 0 ? number + 1 : number);
}

/** @param {string} content */
const completion = (content) => ({
  id: `chatcmpl-${requests}`,
  object: "chat.completion",
  created: 0,
  model: "bench",
  choices: [{ index: 0, message: { role: "assistant", content, reasoning }, finish_reason: "stop" }],
  usage: { prompt_tokens: 20, completion_tokens: 5, total_tokens: 25 },
});

function takeTally() {
  const tally = { requests, questions: asked.size, mostInFlight };
  requests = mostInFlight = 0;
  asked.clear();
  return tally;
}

const server = createServer((request, response) => {
  /** @param {object} value */
  const send = (value) => response.setHeader("content-type", "application/json").end(JSON.stringify(value));
  if (request.url === "/tally") return void send(takeTally());
  if (request.url !== "/v1/chat/completions") return void response.writeHead(404).end();
  let body = "";
  request.on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    requests++;
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    const value = completion(replyTo(numberIn(body)));
    const finish = () => {
      inFlight--;
      send(value);
    };
    if (latencyMs > 0) setTimeout(finish, latencyMs);
    else finish();
  });
});
server.keepAliveTimeout = 60_000;
server.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
// The benchmark holds the other end, so the server cannot outlive it.
process.stdin.on("end", () => process.exit()).resume();
