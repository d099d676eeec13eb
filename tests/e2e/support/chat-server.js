// A scripted OpenAI-style chat server on loopback, which pages of any origin may call.
import { once } from "node:events";
import { createServer } from "node:http";

export const completion = (content, finish_reason = "stop") => ({
  object: "chat.completion",
  choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }],
  usage: { prompt_tokens: 40, completion_tokens: 5 },
});

/**
 * `script({system, user, body, headers})` returns the reply's text, or `{status, json, headers}`, or "drop".
 * With `events` in place of `json`, it streams them, each in two writes.
 * It may be async. With `allowPages: false` it sends no CORS headers, so a browser blocks its replies.
 */
export async function startChatServer(script, { allowPages = true, port = 0 } = {}) {
  const requests = [];
  const load = { now: 0, peak: 0 };
  const server = createServer(async (request, response) => {
    const cors = allowPages && {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": request.headers["access-control-request-headers"] ?? "",
      "access-control-max-age": "600",
    };
    if (request.method === "OPTIONS") return response.writeHead(204, { ...cors }).end();
    const chunks = await request.toArray().catch(() => undefined);
    if (!chunks) return;
    const raw = Buffer.concat(chunks).toString();
    const body = JSON.parse(raw || "{}");
    const said = (role) => body.messages?.find((message) => message.role === role)?.content ?? "";
    const seen = {
      url: request.url,
      system: said("system"),
      user: said("user"),
      body,
      raw,
      headers: request.headers,
    };
    requests.push(seen);
    load.peak = Math.max(load.peak, ++load.now);
    const answer = await script(seen);
    load.now -= 1;
    if (answer === "drop") return request.socket.destroy();
    if (answer.events) {
      response.writeHead(200, { ...cors, "content-type": "text/event-stream" });
      for await (const event of answer.events) {
        const bytes = Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
        for (const part of [bytes.subarray(0, -9), bytes.subarray(-9)])
          await new Promise((sent) => response.write(part, sent));
      }
      return response.end("data: [DONE]\n\n");
    }
    const {
      status = 200,
      json,
      headers,
    } = typeof answer === "string" ? { json: completion(answer) } : answer;
    response
      .writeHead(status, { ...cors, "content-type": "application/json", ...headers })
      .end(JSON.stringify(json));
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    load,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** One that closes after the test `t`. */
export async function serve(t, script) {
  const server = await startChatServer(script);
  t.after(server.close);
  return server;
}
