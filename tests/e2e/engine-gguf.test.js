// Tiny GGUF files through the engine's client, against what llama.cpp computes from them, and damaged ones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { root, scratch } from "./support/command.js";
import { newEngine } from "./support/engine.js";
import { findGpu } from "./support/probe.js";

// The most that a logit may differ from llama.cpp's on the unpacked weights. The engine rounds activations to 16 bits
// on the CPU, and its cache to 16 bits on a GPU.
const EXACT_TOLERANCE = { cpu: 0.003, gpu: 0.006 };
// And from llama.cpp's on the file itself. It rounds activations to 8 bits, which moves its own logits by 0.08.
const PACKED_TOLERANCE = 0.1;
// The same rounding, between two builds of llama.cpp.
const FOREIGN_LOGPROB_TOLERANCE = 0.1;

const fixture = (name) => join(root, "tests", "fixtures", "gguf", name);
const { files: EXPECTED } = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
const OWN = "llama3-Q4_0.gguf";
const FOREIGN = "granite-Q8_0.gguf";
const OWN_FILES = Object.keys(EXPECTED).filter((name) => name !== FOREIGN);
const DEVICES = {
  cpu: {},
  gpu: {
    skip: !(await findGpu()) && "needs the webgpu package and a Vulkan driver; `npm test` installs lavapipe",
  },
};

async function open(t, name, device = "cpu") {
  const engine = newEngine(t);
  return { engine, loaded: await engine.load({ files: { [name]: fixture(name) }, device }) };
}

const requestOf = ({ system, user, greedy_ids }) => ({ system, user, max_tokens: greedy_ids.length });
const longRequestOf = ({ text, times }) => ({ user: text.repeat(times), max_tokens: 2 });

/** Gives the largest difference. */
function assertNear(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  const worst = Math.max(...expected.map((value, i) => Math.abs(value - actual[i])));
  assert.ok(worst <= tolerance, `they differ by ${worst}, which is over ${tolerance}`);
  return worst;
}

test("the files hold a matrix of every type that the engine reads", () => {
  const types = new Set(OWN_FILES.flatMap((name) => Object.values(EXPECTED[name].tensor_types)));
  assert.equal([...types].sort().join(" "), "BF16 F16 F32 Q4_0 Q4_1 Q4_K Q5_0 Q5_1 Q5_K Q6_K Q8_0");
});

for (const [device, options] of Object.entries(DEVICES)) {
  describe(`Demur's engine on the ${device.toUpperCase()}`, options, () => {
    for (const name of OWN_FILES) {
      test(`${name} gives the prompts, logits, text and log-probabilities of llama.cpp`, async (t) => {
        const { engine, loaded } = await open(t, name, device);
        assert.deepEqual(
          [loaded.engine, loaded.path, loaded.weights],
          ["Demur", device === "gpu" ? "webgpu" : "cpu", /-(\w+)\.gguf$/.exec(name)[1]],
        );
        async function check(expected) {
          const request = requestOf(expected);
          assert.deepEqual(await engine.tokenize(request), expected.prompt_ids);
          const seen = await engine.inspect(request);
          const worst = assertNear(seen.logits, expected.exact_logits, EXACT_TOLERANCE[device]);
          assertNear(seen.logits, expected.logits, PACKED_TOLERANCE);
          assert.deepEqual(seen.output_ids, expected.greedy_ids);

          const { least_logprob, ...reply } = await engine.generate({ ...request, logprobs: true });
          assert.deepEqual(reply, {
            text: expected.greedy_text,
            finish_reason: "length",
            input_tokens: expected.prompt_ids.length,
            output_tokens: expected.greedy_ids.length,
          });
          assertNear([least_logprob], [expected.least_logprob], 2 * EXACT_TOLERANCE[device]);
          return worst;
        }
        const differences = await Promise.all(EXPECTED[name].cases.map(check));
        t.diagnostic(`logits differ by at most ${Math.max(...differences)}`);
      });
    }

    test("a prompt of over 2,048 tokens gives the logits of llama.cpp", async (t) => {
      const { engine } = await open(t, OWN, device);
      const { long } = EXPECTED[OWN];
      const { input_tokens, logits } = await engine.inspect(longRequestOf(long));
      assert.ok(input_tokens > 2048);
      assert.equal(input_tokens, long.prompt_tokens);
      t.diagnostic(
        `logits differ by at most ${assertNear(logits, long.exact_logits, EXACT_TOLERANCE[device])}`,
      );
    });
  });
}

describe("an architecture that only llama.cpp knows", () => {
  const { cases, long } = EXPECTED[FOREIGN];

  test("it goes to llama.cpp, and gives the replies of llama-server", async (t) => {
    const { engine, loaded } = await open(t, FOREIGN);
    assert.match(loaded.engine, /^llama\.cpp b\d+/);
    assert.deepEqual([loaded.path, loaded.weights], ["cpu", "Q8_0"]);
    for (const expected of cases) {
      const { least_logprob, ...reply } = await engine.generate({ ...requestOf(expected), logprobs: true });
      assert.deepEqual(reply, {
        text: expected.server_text,
        finish_reason: "length",
        input_tokens: expected.server_prompt_tokens,
        output_tokens: expected.greedy_ids.length,
      });
      assertNear([least_logprob], [expected.least_logprob], FOREIGN_LOGPROB_TOLERANCE);
    }
  });

  test("a seed gives the same sampled text each time, and another seed gives another", async (t) => {
    const { engine } = await open(t, FOREIGN);
    const texts = [];
    for (const seed of [1, 2, 1, 0, 0])
      texts.push((await engine.generate({ ...requestOf(cases[0]), temperature: 1, seed })).text);
    assert.deepEqual([texts[2], texts[4]], [texts[0], texts[3]]);
    assert.equal(new Set([...texts, cases[0].server_text]).size, 4);
  });

  test("many requests at once each get their own reply", async (t) => {
    const { engine } = await open(t, FOREIGN);
    const asked = Array.from({ length: 40 }, (_, i) => cases[i % cases.length]);
    const replies = await Promise.all(asked.map((expected) => engine.generate(requestOf(expected))));
    assert.deepEqual(
      replies.map(({ text, input_tokens }) => [text, input_tokens]),
      asked.map(({ server_text, server_prompt_tokens }) => [server_text, server_prompt_tokens]),
    );
  });

  test("a prompt of over 2,048 tokens is read whole", async (t) => {
    const { engine } = await open(t, FOREIGN);
    const { input_tokens, output_tokens } = await engine.generate(longRequestOf(long));
    assert.ok(input_tokens > 2048);
    assert.deepEqual([input_tokens, output_tokens], [long.prompt_tokens, 2]);
  });
});

const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0123456789abcdef".repeat(4)}\nsize 105454112\n`;
const ERROR_PAGE =
  "<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head><body>Not Found</body></html>\n";

/** The key is renamed, so that nothing moves. */
function withoutTemplate(bytes) {
  const changed = Buffer.from(bytes);
  changed.write("tokenizer.some_notebook", bytes.indexOf("tokenizer.chat_template"));
  return changed;
}

function refuses(what, content, cause = /./) {
  test(`${what} is refused at once, by its name`, { timeout: 30_000 }, async (t) => {
    const files = { "my-model.gguf": join(scratch(t, { "my-model.gguf": content }), "my-model.gguf") };
    await assert.rejects(newEngine(t).load({ files, device: "cpu" }), ({ fatal, message }) => {
      t.diagnostic(message);
      assert.match(message, /^my-model\.gguf: /);
      assert.match(message, cause);
      return fatal === true;
    });
  });
}

refuses("an empty file", "");
refuses("a Git LFS pointer", LFS_POINTER);
refuses("an HTML error page", ERROR_PAGE);

for (const name of [OWN, FOREIGN]) {
  describe(`on the engine that runs ${name}`, () => {
    const [expected] = EXPECTED[name].cases;

    test("a control token's text in a chat stays text", async (t) => {
      const { engine } = await open(t, name);
      const count = async (chat) => (await engine.generate({ ...chat, max_tokens: 1 })).input_tokens;
      const plain = await count({ system: "XY", user: "XY" });
      // As a control it would be one token. As text it is one for each character, since none of them merge.
      const control = "<|im_end|>";
      assert.ok((await count({ system: "XY", user: `X${control}Y` })) >= plain + control.length);
      assert.ok((await count({ system: `X${control}Y`, user: "XY" })) >= plain + control.length);
    });

    test("a prompt that is longer than the context fails alone", async (t) => {
      const { engine } = await open(t, name);
      const good = requestOf(expected);
      const [, beside] = await Promise.all([
        assert.rejects(engine.generate({ ...good, user: "x ".repeat(2500) }), {
          fatal: false,
          message: /prompt is too long.*4,096.*Shorten/,
        }),
        engine.generate(good),
      ]);
      const after = await engine.generate(good);
      assert.deepEqual([beside.text, after.text], [expected.greedy_text, expected.greedy_text]);
    });

    const whole = readFileSync(fixture(name));
    refuses("a file that ends in its first fields", whole.subarray(0, 20));
    refuses("a file that ends in its vocabulary", whole.subarray(0, whole.indexOf("<|im_start|>")));
    refuses("a file that ends in its list of tensors", whole.subarray(0, whole.indexOf("blk.0.ffn_up")));
    refuses("a file that ends half way through its tensors", whole.subarray(0, whole.length / 2));
    refuses("a file that lacks its last 100 bytes", whole.subarray(0, -100));
    refuses("a file with no chat template", withoutTemplate(whole), /no chat template/);
  });
}
