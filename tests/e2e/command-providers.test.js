import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { experimentWith, jsonLines, vaultRows } from "./support/experiments.js";
import { startProviderServer, WIRE_FORMATS } from "./support/provider-servers.js";
import { scriptFor } from "./support/simpleqa.js";

const KEY = "sk-test-0123456789abcdefghijklmnop";
const env = { MY_KEY: KEY, WRONG_KEY: "sk-wrong-9876543210zyxwvutsrq" };

async function serve(t, wire, script = () => "OK") {
  const server = await startProviderServer(wire, script, { key: KEY });
  t.after(server.close);
  return server;
}

function folderWith(t, models, rows = vaultRows(1)) {
  return scratch(t, { "q.jsonl": jsonLines(rows), "e.json": experimentWith({ models }) });
}

test("a run gives the scripted table through each wire format", async (t) => {
  const rows = vaultRows(40);
  const { script, counts } = scriptFor(rows);
  const servers = await Promise.all(WIRE_FORMATS.map((wire) => serve(t, wire, script)));
  const settings = { key_env: "MY_KEY", temperature: 0, max_tokens: 64 };
  const models = servers.map(({ model, provider }) => ({ ...model, ...settings, name: provider }));
  const cwd = folderWith(t, models, rows);
  const { status, json, stderr } = await demur(["run", "e.json", "--out", "run.jsonl", "--json"], {
    cwd,
    env,
  });
  assert.equal(status, 0, stderr);
  assert.deepEqual(
    json.results.map((result) => [result.model, result.counts]),
    servers.map(({ provider }) => [provider, counts]),
  );
  for (const { requests } of servers) {
    assert.equal(requests.length, rows.length + counts.refused_correct + counts.refused_wrong);
    assert.ok(!requests.some(({ url, raw }) => (url + raw).includes(KEY)));
  }
  assert.ok(!readFileSync(join(cwd, "run.jsonl"), "utf8").includes(KEY));
});

test("a preset's usual key does not follow it to another address", async (t) => {
  const server = await serve(t, "openai");
  const { status, stdout } = await demur(["check", "openai", "m", "--base-url", server.url], {
    env: { OPENAI_API_KEY: KEY },
  });
  assert.equal(status, 1);
  assert.match(stdout, /wants a key, and none was given.*--key-env/);
  assert.ok(!JSON.stringify(server.requests).includes(KEY));
});

test("check tells apart a bad key, an unknown model and a server that is down", async (t) => {
  const servers = await Promise.all(WIRE_FORMATS.map((wire) => serve(t, wire)));
  const down = await serve(t, "openai");
  down.close();
  const cases = [
    [{}, /^Connected: m replied\.$/],
    [{ key_env: "WRONG_KEY" }, /the key was refused/],
    [{ model: "nope" }, /there is no model "nope"/],
    [{ base_url: down.url }, /down or out of reach.*Start the server/],
    [{ key_env: "UNSET_KEY" }, /UNSET_KEY is not set/],
  ];
  const models = servers.flatMap(({ model }, s) =>
    cases.map(([change], c) => ({ ...model, key_env: "MY_KEY", ...change, name: `${s}.${c}` })),
  );
  const { status, json, stdout } = await demur(["check", "e.json", "--json"], {
    cwd: folderWith(t, models),
    env,
  });
  assert.equal(status, 1);
  assert.equal(json.length, models.length);
  for (const [i, { ok, message }] of json.entries()) {
    assert.match(message, cases[i % cases.length][1]);
    assert.equal(ok, i % cases.length === 0);
  }
  assert.doesNotMatch(stdout, /sk-wrong|tsrq/);
});

test("check gets round a rejected setting, and says so", async (t) => {
  const message = "Unsupported value: 'temperature' does not support 0 with this model.";
  const server = await serve(t, "openai", ({ body }) =>
    "temperature" in body ? { status: 400, json: { error: { message } } } : "OK",
  );
  const cwd = folderWith(t, [{ ...server.model, key_env: "MY_KEY", temperature: 0 }]);
  const { status, stdout } = await demur(["check", "e.json"], { cwd, env });
  assert.equal(status, 0);
  assert.match(stdout, /rejected temperature 0/);
  assert.equal(server.requests.length, 2);
});

for (const wire of WIRE_FORMATS) {
  test(`models reads every page of the ${wire} list`, async (t) => {
    const { provider, url } = await serve(t, wire);
    const { json } = await demur(["models", provider, "--base-url", url, "--key-env", "MY_KEY", "--json"], {
      env,
    });
    assert.deepEqual(
      json,
      ["m", "m-large", "m-small"].map((id) => ({ id, price: null })),
    );
  });
}

test("models shows OpenRouter's prices, and explains bad input", async (t) => {
  const data = [{ id: "a/b", pricing: { prompt: "0.00000015", completion: "0.0000006" } }];
  const server = await startChatServer(() => ({ json: { data } }));
  t.after(server.close);
  assert.match(
    (await demur(["models", "openrouter", "--base-url", server.url])).stdout,
    /a\/b +0\.15 \/ 0\.6/,
  );
  const misspelt = await demur(["models", "antropic"]);
  assert.equal(misspelt.status, 2);
  assert.match(misspelt.stderr, /Did you mean "anthropic"/);
  assert.match((await demur(["models", "openai-compatible"])).stderr, /--base-url: this is missing/);
});
