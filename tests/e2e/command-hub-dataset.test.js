// A dataset on the hub, by its name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import { COMMIT, startDatasetHub } from "./support/dataset-hub.js";
import { experimentWith } from "./support/experiments.js";

test("a dataset loads by name, shard by shard, with its revision on record and its token kept to the hub", async (t) => {
  const hub = await startDatasetHub(t);
  const cwd = scratch(t, {
    "e.json": experimentWith({ dataset: "hf:some/quiz/main", models: [{ provider: "simulated" }] }),
  });
  const options = { cwd, env: { HF_ENDPOINT: hub.url, HF_TOKEN: "hf_secret_token" } };
  assert.equal((await demur(["run", "e.json", "--out", "r.jsonl", "--json"], options)).json.items, 2);
  assert.deepEqual(
    hub.seen
      .map(({ url, token }) => [url.includes("datasets"), Boolean(token)])
      .filter(([atHub, hasToken]) => atHub !== hasToken),
    [],
  );
  assert.match(
    (await demur(["export", "r.jsonl", "--format", "methods"], options)).stdout,
    new RegExp(`some/quiz@${COMMIT}/main/test/0001`),
  );

  const faults = {
    "hf:some/quiz": /several configs.*main, other/,
    "hf:some/quiz/other": /only its start/,
    "hf:some/quiz/main/dev": /no split "dev"/,
    "hf:no/such": /no such dataset/,
    "hf:../x": /not the name/,
  };
  for (const [name, message] of Object.entries(faults))
    assert.match((await demur(["items", name], options)).stderr, message);
  hub.server.close().closeAllConnections();
  assert.equal(
    (await demur(["items", "hf:some/quiz/main/test", "--json"], options)).json.length,
    2,
    "from the cache",
  );
});

test("where the hub has forgotten a commit, its present copy is read, and the result says so", async (t) => {
  const hub = await startDatasetHub(t);
  const dataset = `hf:some/quiz@${"f".repeat(40)}/main`;
  const cwd = scratch(t, { "e.json": experimentWith({ dataset, models: [{ provider: "simulated" }] }) });
  const options = { cwd, env: { HF_ENDPOINT: hub.url } };
  const { json } = await demur(["run", "e.json", "--out", "r.jsonl", "--json"], options);
  assert.equal(json.items, 2);
  assert.match(json.notes[0].text, new RegExp(`no longer has the commit f{12}, so .*${COMMIT}`));
});
