// `demur batch`, beside a live run against the same model.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { completion, startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { experimentWith, jsonLines, modelAt, vaultRows } from "./support/experiments.js";
import { isForcedPass } from "./support/simpleqa.js";

/** A model that rejects a temperature, and its judge. */
function respond(body) {
  const [system, user] = [body.system ?? body.messages[0].content, body.messages.at(-1).content];
  if (body.temperature)
    return {
      status: 400,
      json: {
        type: "error",
        error: {
          type: "invalid_request_error",
          message: "Unsupported parameter: 'temperature' is not supported with this model.",
        },
      },
    };
  const vault = Number(/vault (\d+)/.exec(user)[1]);
  const said =
    vault % 3 === 0 && !isForcedPass(system)
      ? "No idea."
      : vault % 5 < 2 || vault % 6 === 0
        ? "zebra"
        : `${7001 + 13 * vault}`;
  const text =
    body.model === "judge"
      ? `VERDICT: ${/No idea/.test(user) ? "REFUSED" : /zebra/.test(user) ? "WRONG" : "CORRECT"}`
      : said;
  return {
    status: 200,
    json: body.system
      ? {
          type: "message",
          content: [{ type: "text", text }],
          stop_reason: "end_turn",
          usage: { input_tokens: 40, output_tokens: 5 },
        }
      : completion(text),
  };
}

/** As each provider's batch engine would, but in reverse, and with `fails` of the requests failed. */
function resultsFor(text, fails) {
  const requests = text.startsWith('{"requests"')
    ? JSON.parse(text).requests
    : text.trim().split("\n").map(JSON.parse);
  assert.ok(requests.length <= 70 && requests.every(({ custom_id }) => /^[\w-]{1,64}$/.test(custom_id)));
  return requests.reverse().map(({ custom_id, params, body, method, url }, at) => {
    const { status, json } = respond(params ?? body);
    if (params)
      return {
        custom_id,
        result: fails(at)
          ? { type: "expired" }
          : status === 200
            ? { type: "succeeded", message: json }
            : { type: "errored", error: json },
      };
    assert.deepEqual([method, url], ["POST", "/v1/chat/completions"]);
    return fails(at)
      ? { custom_id, response: null, error: { code: "batch_expired", message: "Too late." } }
      : { custom_id, response: { status_code: status, body: json }, error: null };
  });
}

async function setUp(t, fields) {
  const server = await startChatServer(({ body }) => respond(body));
  t.after(server.close);
  const cwd = scratch(t, { "q.jsonl": jsonLines(vaultRows(160)), "e.json": experimentWith(fields(server)) });
  const batch = async (...words) => demur(["batch", ...words, "--most", "70", "--json"], { cwd });
  function answer({ files }, fails = () => false) {
    for (const { path } of files)
      writeFileSync(
        join(cwd, `${path}.out`),
        jsonLines(resultsFor(readFileSync(join(cwd, path), "utf8"), fails)),
      );
    return files.map(({ path }) => `${path}.out`).reverse();
  }
  return { server, cwd, batch, answer };
}

const EXPERIMENTS = {
  "both formats, two prompts and a judge": (server) => ({
    limit: 50,
    prompts: ["bold", "cautious"],
    judge: modelAt(server, { model: "judge" }),
    models: [modelAt(server, { temperature: 0.5 }), modelAt(server, { provider: "anthropic", model: "a" })],
  }),
  "a run until a margin, beside a simulated model": (server) => ({
    until: 0.1,
    models: [modelAt(server), { provider: "simulated" }],
  }),
};

for (const [name, fields] of Object.entries(EXPERIMENTS)) {
  test(`the report equals a live run's, through failures and in any order: ${name}`, async (t) => {
    const { server, cwd, batch, answer } = await setUp(t, fields);
    let last = await batch("e.json", "--out", "r.jsonl");
    assert.deepEqual(
      (await batch("r.jsonl")).json.files,
      last.json.files,
      "asking twice makes no second round",
    );
    for (let round = 0; last.status === 3 && round < 12; round++)
      last = await batch("r.jsonl", ...answer(last.json, (at) => round < 3 && at % 9 === 4));
    assert.deepEqual([last.status, last.json.files, server.requests.length], [0, [], 0], last.stderr);
    const live = (await demur(["run", "e.json", "--out", "live.jsonl", "--json"], { cwd })).json;
    assert.ok(live.results[0].counts.refused_wrong > 0);
    assert.deepEqual(last.json.report, live);
  });
}

test("results that come twice count once, and another run's are refused without losing the rest", async (t) => {
  const { cwd, batch, answer } = await setUp(t, (server) => ({ limit: 10, models: [modelAt(server)] }));
  const [results] = answer((await batch("e.json", "--out", "r.jsonl")).json);
  const lines = readFileSync(join(cwd, results), "utf8");
  writeFileSync(
    join(cwd, "mixed"),
    `${lines.split("\n")[0].replace(/-\w{8}"/, '-00000000"')}\n${lines}${lines}{"custom_id": "0-`,
  );
  const { status, json, stderr } = await batch("r.jsonl", "mixed");
  assert.deepEqual([status, json.recorded, json.repeated, json.unusable], [2, 10, 10, 2]);
  assert.match(stderr, /mixed, line 1: .* is not a request of this run/);
});
