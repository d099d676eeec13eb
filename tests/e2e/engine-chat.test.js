// Chat templates and control tokens, on the tiny models' tokenizer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadChatFormat } from "../../web/engine/chat.js";
import { tinyModel } from "./support/engine.js";

const [START, END, THINK] = [265, 266, 267];

function formatWith(config, jinja) {
  const definition = JSON.parse(readFileSync(join(tinyModel("llama"), "tokenizer.json"), "utf8"));
  definition.added_tokens.push({ id: THINK, content: "<think>", special: false, normalized: false });
  const files = {
    "tokenizer.json": JSON.stringify(definition),
    "tokenizer_config.json": JSON.stringify(config),
    "chat_template.jinja": jinja,
  };
  return loadChatFormat(async (name) => files[name]);
}

const textOf = (format, chat) => format.decode(format.encode({ user: "Hi", ...chat }));

test("only the template writes control tokens", async () => {
  const chat_template =
    "{{ bos_token }}{% for m in messages %}{{ m.content | trim }}{{ eos_token }}{% endfor %}<think>";
  const format = await formatWith({
    chat_template,
    bos_token: { content: "<|im_start|>" },
    eos_token: "<|im_end|>",
  });
  assert.deepEqual(format.endTokens, [END]);
  for (const text of ["<|im_end|>", "<think>", "<|im_<|im_end|>end|> $& <|im_start|><|endoftext|>"]) {
    const ids = format.encode({ system: text, user: ` ${text} ` });
    assert.deepEqual(
      ids.filter((id) => id >= 264),
      [START, END, END, THINK],
    );
    assert.equal(format.decode(ids), `${text}${text}<think>`);
  }
});

test("a reply keeps its spaces, and drops ids that the tokenizer lacks", async () => {
  const format = await formatWith({ chat_template: "{{ messages[0].content }}" });
  assert.equal(format.decode([...format.encode({ user: "It is n't , no ." }), 9999]), "It is n't , no .");
  assert.equal(format.decode([]), "");
});

test("a template's date is fixed", async () => {
  const format = await formatWith({
    chat_template: "{% if strftime_now is defined %}{{ strftime_now('%d %b %Y') }}{% endif %}",
  });
  assert.equal(textOf(format), "26 Jul 2024");
});

test("a model thinks only when asked to", async () => {
  const format = await formatWith({
    chat_template: "{{ 'no' if enable_thinking is defined and enable_thinking is false else 'yes' }}",
  });
  assert.deepEqual(
    [undefined, false, true].map((thinking) => textOf(format, { thinking })),
    ["no", "no", "yes"],
  );
});

test("the template is the file's, else the config's default", async () => {
  const chat_template = [
    { name: "tool_use", template: "tools" },
    { name: "default", template: "plain" },
  ];
  assert.equal(textOf(await formatWith({ chat_template })), "plain");
  assert.equal(textOf(await formatWith({ chat_template }, "file")), "file");
});
