// Chats to token ids and back, with the model's own tokenizer and chat template.
import { Template } from "@huggingface/jinja";
import { Tokenizer } from "@huggingface/tokenizers";

// Some templates put today's date in the prompt, which would make a run depend on its day. This is Llama 3's own default.
/** @type {Record<string, string>} */
const FIXED_DATE = { d: "26", m: "07", b: "Jul", B: "July", Y: "2024", H: "00", M: "00" };

/** @param {string} format */
const fixedDate = (format) => format.replace(/%(\w)/g, (field, letter) => FIXED_DATE[letter] ?? field);

/** @type {(template: string) => string} */
export const withFixedDate = (template) =>
  template.replace(
    /strftime_now\(\s*(["'])(.*?)\1\s*\)/g,
    (_, quote, format) => quote + fixedDate(format) + quote,
  );

/** @type {(token: {content: string, special?: boolean}) => boolean} */
export const isControl = ({ special, content }) => special || /^<.+>$/.test(content);

/** @param {string[]} texts */
export function anyOf(texts) {
  const escaped = [...texts]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(escaped.join("|") || "(?!)", "g");
}

/** @type {(table: Map<string, string>) => (text: string) => string} */
function replacer(table) {
  const pattern = anyOf([...table.keys()]);
  return (text) => text.replace(pattern, (found) => table.get(found) ?? found);
}

/**
 * @template T
 * @param {string} file
 * @param {() => T} read
 */
function reading(file, read) {
  try {
    return read();
  } catch (error) {
    throw new Error(
      `${file}: the file cannot be used (${/** @type {Error} */ (error).message}). Download the model again.`,
    );
  }
}

/** @type {(config: any, jinja: string | undefined) => string} */
function templateIn({ chat_template: given }, jinja) {
  const source =
    jinja ?? (Array.isArray(given) ? given.find(({ name }) => name === "default")?.template : given);
  if (typeof source !== "string")
    throw new Error("tokenizer_config.json: the model has no chat template. Choose its Instruct version.");
  return source;
}

// GPT-2's, which a ByteLevel step applies.
export const WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

/** @type {(Regex: string) => object} a pre-tokenizer */
export const split = (Regex) => ({ type: "Split", pattern: { Regex }, behavior: "Isolated", invert: false });

/**
 * The library's built-in steps take digits and spaces to be JavaScript's, where `transformers` takes Unicode's
 * ("½" is a digit, U+FEFF is no space). Its Split step agrees with `transformers`, so they are spelled out as that.
 * @param {any} step a pre-tokenizer
 * @returns {any}
 */
function spellOut(step) {
  if (step?.type === "Sequence") return { ...step, pretokenizers: step.pretokenizers.map(spellOut) };
  if (step?.type === "Digits") return split(step.individual_digits ? "\\p{N}" : "\\p{N}+");
  if (step?.type !== "ByteLevel" || step.use_regex === false || step.add_prefix_space) return step;
  return { type: "Sequence", pretokenizers: [split(WORDS), { ...step, use_regex: false }] };
}

/**
 * The tokenizer is told each control token (such as <|im_end|> or <think>) under an alias that no text holds.
 * Only those that the template writes become aliases, so the same characters in a question stay text.
 * @param {any} definition tokenizer.json
 * @param {any} config
 */
function guardedTokenizer(definition, config) {
  const nonce = crypto.getRandomValues(new BigUint64Array(2)).join("x");
  /** @type {{id: number, content: string, special?: boolean}[]} */
  const added = definition.added_tokens ?? [];
  const controls = new Set(added.filter(isControl));
  const names = [...controls].map(({ id, content }) => ({
    content,
    alias: `${nonce}a${id}z`,
    mask: `${nonce}m${id}z`,
  }));
  /** @type {(...moves: ["content" | "alias" | "mask", "content" | "alias" | "mask"][]) => (text: string) => string} */
  const rename = (...moves) =>
    replacer(new Map(moves.flatMap(([from, to]) => names.map((name) => [name[from], name[to]]))));
  const arm = rename(["content", "alias"], ["mask", "content"]);
  const renamed = added.map((token) =>
    controls.has(token) ? { ...token, content: arm(token.content) } : token,
  );
  const tokenizer = new Tokenizer(
    { ...definition, added_tokens: renamed, pre_tokenizer: spellOut(definition.pre_tokenizer) },
    config,
  );
  return { tokenizer, arm, mask: rename(["content", "mask"]), restore: rename(["alias", "content"]) };
}

/** @param {(file: string) => Promise<string | undefined>} readText gives nothing for a file that the model lacks */
export async function loadChatFormat(readText) {
  /** @param {string} file */
  async function readJson(file) {
    const text = await readText(file);
    if (text === undefined)
      throw new Error(
        `${file}: the model has no such file. Give the whole folder that the model's publisher released.`,
      );
    return reading(file, () => ({ ...JSON.parse(text) }));
  }
  const definition = await readJson("tokenizer.json");
  const config = await readJson("tokenizer_config.json");
  const jinja = await readText("chat_template.jinja");
  const source = templateIn(config, jinja);
  const template = reading(jinja ? "chat_template.jinja" : "tokenizer_config.json", () => templateOf(source));
  return reading("tokenizer.json", () => chatFormat(definition, config, template));
}

/** @param {string} source */
export const templateOf = (source) => new Template(source.replaceAll("strftime_now", "fixed_date"));

/** @type {(chat: import("./client.js").Chat, guard: (text: string) => string) => {role: "system" | "user", content: string}[]} */
export const messagesOf = ({ system, user }, guard) => [
  ...(system ? [{ role: /** @type {const} */ ("system"), content: guard(system) }] : []),
  { role: "user", content: guard(user) },
];

/**
 * @param {any} definition tokenizer.json
 * @param {any} config tokenizer_config.json
 * @param {Template} template
 * @param {string} opening what a prompt starts with, even if the template leaves it out
 */
export function chatFormat(definition, config, template, opening = "") {
  const { tokenizer, arm, mask, restore } = guardedTokenizer(definition, config);
  const named = Object.fromEntries(
    ["bos_token", "eos_token", "pad_token", "unk_token"].flatMap((name) =>
      config[name] ? [[name, config[name].content ?? config[name]]] : [],
    ),
  );

  return {
    endTokens: named.eos_token ? [tokenizer.token_to_id(arm(named.eos_token))] : [],

    /** @type {(chat: import("./client.js").Chat) => number[]} */
    encode(chat) {
      const prompt = template.render({
        ...named,
        messages: messagesOf(chat, mask),
        add_generation_prompt: true,
        enable_thinking: chat.thinking === true,
        fixed_date: fixedDate,
      });
      return tokenizer.encode(arm(prompt.startsWith(opening) ? prompt : opening + prompt), {
        add_special_tokens: false,
      }).ids;
    },

    /** @param {number[]} ids */
    decode(ids) {
      // A model may have more rows than its tokenizer has tokens.
      const known = ids.filter((id) => tokenizer.id_to_token(id) !== undefined);
      return known.length === 0
        ? ""
        : restore(
            tokenizer.decode(known, { skip_special_tokens: true, clean_up_tokenization_spaces: false }),
          );
    },
  };
}
