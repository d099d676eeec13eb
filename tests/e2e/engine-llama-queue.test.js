// When llama.cpp is loaded again, on a stand-in for it whose prompts are numbers of tokens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { queueFor } from "../../web/engine/llama-queue.js";

async function standIn({ memory = Infinity, reusedTokens = 0, spareTokens = Infinity } = {}) {
  const loads = [];
  let running = 0;
  async function load(context) {
    loads.push(context);
    if (context > memory) throw new Error("too little memory");
    async function complete({ user: promptTokens, max_tokens }) {
      assert.ok(++running <= 2);
      await setImmediate();
      running--;
      const output_tokens = Math.min(max_tokens, context - promptTokens);
      const reply = output_tokens > 0 ? { finish_reason: "length", output_tokens } : undefined;
      return { reply, promptTokens, reusedTokens };
    }
    return { context, slots: 2, spareTokens, complete, exit: async () => assert.equal(running, 0) };
  }
  const generate = queueFor(await load(1024), load, 6000);
  const ask = (user, max_tokens) =>
    generate({ user, max_tokens }).then(({ output_tokens }) => output_tokens, String);
  return { loads, ask };
}

test("the context grows for a long reply or prompt, up to the model's", async () => {
  const { loads, ask } = await standIn();
  assert.deepEqual(await Promise.all([ask(10, 5), ask(10, 1500), ask(10, 5)]), [5, 1500, 5]);
  assert.equal(await ask(5990, 300), 10);
  assert.match(await ask(6000, 1), /it has 6,000 tokens, and this model has room for 6,000/);
  assert.deepEqual(loads, [1024, 2048, 6000]);
});

test("a context that memory refuses is tried once, and fails only the requests that need it", async () => {
  const { loads, ask } = await standIn({ memory: 2048 });
  const [long, again, short] = await Promise.all([ask(3000, 5), ask(3000, 5), ask(10, 5)]);
  assert.match(long, /it has 3,000 tokens, and this device has too little memory/);
  assert.deepEqual([again, short, await ask(1500, 5)], [long, 5, 5]);
  assert.deepEqual(loads, [1024, 4096, 1024, 2048]);
});

test("past prompts are emptied once they fill their room, and prompts that mostly repeat take none", async () => {
  for (const [reusedTokens, count] of [
    [10, 3],
    [60, 1],
  ]) {
    const { loads, ask } = await standIn({ reusedTokens, spareTokens: 1000 });
    assert.deepEqual(await Promise.all(Array.from({ length: 30 }, () => ask(95, 5))), Array(30).fill(5));
    assert.equal(loads.length, count);
  }
});
