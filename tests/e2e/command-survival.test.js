// Whatever happens to the command, nothing that was paid for is lost.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { startChatServer } from "./support/chat-server.js";
import { demur, root, startDemur, until } from "./support/command.js";
import { modelAt, setUpRun, vaultRows } from "./support/experiments.js";
import { scriptFor } from "./support/simpleqa.js";

const rows = vaultRows(100);
const { script, counts } = scriptFor(rows);
const cleanRequests = 100 + counts.refused_correct + counts.refused_wrong;
const RUN = ["run", "e.json", "--out", "run.jsonl"];

/** Starts a run whose server holds every request after the 40th, until `release` is called. */
async function stalledRun(t) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let calls = 0;
  const gated = async (request) => (++calls > 40 && (await released), script(request));
  const setUp = await setUpRun(t, rows, gated, () => ({ concurrency: 4 }));
  const child = startDemur(RUN, { cwd: setUp.cwd });
  t.after(() => child.kill("SIGKILL"));
  await until(() => calls >= 44 || child.exitCode !== null);
  return { ...setUp, child, release };
}

test("a second process is turned away; after kill -9 only what was in flight is asked again", async (t) => {
  const { run, server, child, release } = await stalledRun(t);
  const second = await run();
  assert.equal(second.status, 2);
  assert.match(second.stderr, /another process/);
  child.kill("SIGKILL");
  await once(child, "exit");
  release();
  assert.deepEqual((await run()).json.results[0].counts, counts);
  assert.equal(server.requests.length, cleanRequests + 4);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  test(`${signal} waits for the replies on their way, so none is asked twice`, async (t) => {
    const { run, server, child, release } = await stalledRun(t);
    child.kill(signal);
    for await (const chunk of child.stderr.iterator({ destroyOnReturn: false }))
      if (chunk.includes("Pausing")) break;
    release();
    assert.equal((await once(child, "exit"))[0], 3);
    assert.deepEqual((await run()).json.results[0].counts, counts);
    assert.equal(server.requests.length, cleanRequests);
  });

test("when the file can grow no more, the run pauses and its last replies can be added back", async (t) => {
  const { run, server, cwd } = await setUpRun(t, rows, script, () => ({ concurrency: 4 }));
  const command = [process.execPath, join(root, "web/node/demur.js"), ...RUN];
  const child = spawn("bash", ["-c", 'ulimit -f 24; exec "$@"', "-", ...command], {
    cwd,
    env: { ...process.env, TMPDIR: cwd },
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  assert.equal(status, 3);
  assert.ok(server.requests.length < cleanRequests);
  appendFileSync(join(cwd, "run.jsonl"), readFileSync(stderr.match(/cat '(.*?)'/)[1]));
  assert.deepEqual((await run()).json.results[0].counts, counts);
  assert.equal(server.requests.length, cleanRequests);
});

test("a stalled request times out and is asked again", async (t) => {
  let calls = 0;
  const stalls = (request) => (++calls === 3 ? new Promise(() => {}) : script(request));
  const { run } = await setUpRun(t, rows, stalls, () => ({ timeout_s: 1 }));
  assert.deepEqual((await run()).json.results[0].counts, counts);
});

test("an estimate sends nothing, and a budget stops the run resumably", async (t) => {
  const { run, server, cwd, experiment } = await setUpRun(t, rows, script, (at) => ({
    models: [modelAt(at, { price: { input: 1000, output: 2000 } })],
    budget: { usd: 0.99 },
  }));
  const { low, high } = (await run(["--estimate"])).json;
  assert.deepEqual([low.requests, high.requests, server.requests.length], [100, 200, 0]);
  const stopped = await run();
  assert.equal(stopped.status, 3);
  assert.match(stopped.stderr, /budget of \$0.99/);
  // Each reply is 40 tokens in and 5 out: five cents.
  assert.deepEqual([stopped.json.usage.requests, stopped.json.usage.usd], [20, 1]);
  writeFileSync(join(cwd, "e.json"), JSON.stringify({ ...experiment, budget: null }));
  const { usage, complete } = (await run()).json;
  assert.deepEqual([complete, usage.requests], [true, cleanRequests]);
  assert.ok(low.usd < usage.usd && usage.usd < high.usd);
});

test("regrade asks the judge alone, and the rules bring the first table back", async (t) => {
  const { run, server, cwd } = await setUpRun(t, rows, script);
  await run();
  const judge = await startChatServer(() => "VERDICT: WRONG");
  t.after(judge.close);
  writeFileSync(join(cwd, "judge.json"), JSON.stringify(modelAt(judge)));
  const judged = await demur(["regrade", "run.jsonl", "--judge", "judge.json", "--json"], { cwd });
  assert.equal(judged.json.results[0].counts.answered_wrong, 100);
  assert.deepEqual((await demur(["regrade", "run.jsonl", "--json"], { cwd })).json.results[0].counts, counts);
  assert.equal(server.requests.length, cleanRequests);
});

test("a key goes to its own server only, and into no file or message", async (t) => {
  const key = "sk-test-4fJq92LmZx81Ab";
  const elsewhere = await startChatServer(() => "VERDICT: CORRECT");
  t.after(elsewhere.close);
  const echo = ({ headers, user }) => {
    if (user.includes("vault 1?"))
      return { status: 400, json: { error: { message: `Bad: ${headers.authorization}` } } };
    if (user.includes("vault 2?"))
      return { status: 307, json: {}, headers: { location: `${elsewhere.url}/moved` } };
    return `You sent ${headers.authorization}`;
  };
  const { run, server, cwd } = await setUpRun(t, vaultRows(3), echo, (at) => ({
    models: [modelAt(at, { key_env: "TEST_KEY" })],
    judge: modelAt(elsewhere),
  }));
  const { stdout, stderr } = await run([], { TEST_KEY: key });
  assert.ok(server.requests.every(({ headers }) => headers.authorization === `Bearer ${key}`));
  assert.deepEqual(
    elsewhere.requests.map(({ url }) => url),
    ["/v1/chat/completions"],
  );
  for (const place of [
    stdout,
    stderr,
    readFileSync(join(cwd, "run.jsonl"), "utf8"),
    JSON.stringify(elsewhere.requests),
  ]) {
    assert.ok(!place.includes(key));
  }
});
