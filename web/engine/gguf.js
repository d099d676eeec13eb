// A GGUF file's header: its tensors for src/engine/gguf.hpp, and its vocabulary for chat.js.
import { gguf, GGMLFileQuantizationType, GGMLQuantizationType } from "@huggingface/gguf";
import { chatFormat, split, templateOf, WORDS } from "./chat.js";

/** @typedef {Awaited<ReturnType<typeof readGguf>>} Gguf */

const [CONTROL, USER_DEFINED, UNUSED] = [3, 4, 5];

/** @type {(digits: string) => string} */
const wordsWith = (digits) =>
  String.raw`'[sS]|'[tT]|'[rR][eE]|'[vV][eE]|'[mM]|'[lL][lL]|'[dD]|[^\r\n\p{L}\p{N}]?\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/**
 * A file only names the way that its text is cut into words. These are from each family's tokenizer.json.
 * @type {Map<string, {words: string[], normalizer?: object, wholeWordsFirst?: boolean, opens?: boolean}>}
 */
const PRE_TOKENIZERS = new Map([
  ["smollm", { words: [String.raw`\p{N}`, WORDS] }],
  ["llama-bpe", { words: [wordsWith(String.raw`\p{N}{1,3}`)], wholeWordsFirst: true, opens: true }],
  ["qwen2", { words: [wordsWith(String.raw`\p{N}`)], normalizer: { type: "NFC" } }],
]);

// A file names one end token, and models of these families have several.
const END_TOKENS = ["<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<|eom_id|>", "<|end_of_text|>"];

/**
 * @param {string} name
 * @param {import("./serve.js").Read} read
 * @param {number} size
 */
async function parseHeader(name, read, size) {
  const start = new TextDecoder().decode(await read(0, 8));
  if (start === "version ")
    throw new Error(
      `${name}: this is a Git LFS pointer, not the weights. Run \`git lfs pull\` in its folder.`,
    );
  if (!start.startsWith("GGUF"))
    throw new Error(`${name}: it does not start as a GGUF file does. Download the model again.`);
  // The library reads only through `fetch`, so it is given one that reads the file.
  /** @type {typeof globalThis.fetch} */
  const fetch = async (_, options) => {
    const [first, last] = String(new Headers(options?.headers).get("range")).slice(6).split("-").map(Number);
    return new Response(first < size ? await read(first, Math.min(last + 1, size) - first) : null);
  };
  const header = await gguf("https://file.invalid/", { fetch }).catch((error) => String(error.message));
  if (typeof header !== "string" && header.tensorDataOffset <= size) return header;
  const cause = typeof header === "string" ? header : "it is cut short";
  throw new Error(
    `${name}: the file is damaged: its header cannot be read (${cause}). Download the model again.`,
  );
}

/**
 * @param {string} name
 * @param {import("./serve.js").Read} read
 * @param {number} size
 */
export async function readGguf(name, read, size) {
  const { tensorInfos, tensorDataOffset, littleEndian, ...header } = await parseHeader(name, read, size);
  if (!littleEndian)
    throw new Error(`${name}: its numbers are big-endian. Choose the usual file of this model.`);
  /** @type {Record<string, any>} */
  const metadata = header.metadata;
  /** @type {(field: string) => any} */
  const about = (field) => metadata[`tokenizer.ggml.${field}`];
  /** @type {string[]} */
  const tokens = about("tokens") ?? [];
  const kinds = about("token_type") ?? [];
  const settings = Object.entries(metadata).filter(([key]) => !key.startsWith("tokenizer."));
  return {
    name,
    about,
    tokens,
    /** @type {string | undefined} */
    template: metadata["tokenizer.chat_template"],
    context: Number(metadata[`${metadata["general.architecture"]}.context_length`] ?? Infinity),
    weights: GGMLFileQuantizationType[metadata["general.file_type"]] ?? "GGUF",
    added: tokens.flatMap((content, id) =>
      [CONTROL, USER_DEFINED].includes(kinds[id]) ? { id, content, special: kinds[id] === CONTROL } : [],
    ),
    isUnused: (/** @type {number} */ id) => kinds[id] === UNUSED,
    header: {
      file: name,
      // A list stands as its text, since the engine knows no setting that is one.
      metadata: Object.fromEntries(
        settings.map(([key, value]) => [
          key,
          ["number", "bigint"].includes(typeof value) ? Number(value) : String(value),
        ]),
      ),
      tensors: tensorInfos.map(({ name, shape, dtype, offset }) => ({
        name,
        shape: shape.map(Number),
        type: GGMLQuantizationType[dtype],
        offset: Number(tensorDataOffset + offset),
      })),
    },
  };
}

/**
 * @param {Gguf} file
 * @returns {ReturnType<typeof chatFormat> | undefined} nothing where the tokenizer or the template is for llama.cpp
 */
export function ggufChatFormat({ about, tokens, added, isUnused, template }) {
  const pre = about("model") === "gpt2" ? PRE_TOKENIZERS.get(about("pre")) : undefined;
  if (!pre) return undefined;
  const bytes = { type: "ByteLevel", add_prefix_space: false, use_regex: false };
  const definition = {
    added_tokens: added.map((token) => ({ ...token, normalized: false })),
    normalizer: pre.normalizer ?? null,
    pre_tokenizer: { type: "Sequence", pretokenizers: [...pre.words.map(split), bytes] },
    post_processor: null,
    decoder: bytes,
    model: {
      type: "BPE",
      vocab: Object.fromEntries(tokens.flatMap((token, id) => (isUnused(id) ? [] : [[token, id]]))),
      merges: about("merges") ?? [],
      ignore_merges: pre.wholeWordsFirst,
    },
  };
  const [bos_token, eos_token, eot_token] = ["bos", "eos", "eot"].map(
    (kind) => tokens[about(`${kind}_token_id`)],
  );
  const opening = (about("add_bos_token") ?? pre.opens) ? bos_token : "";
  const ends = [eos_token, eot_token, ...END_TOKENS];
  try {
    const format = chatFormat(definition, { bos_token, eos_token }, templateOf(template ?? ""), opening);
    format.encode({ user: "" });
    return { ...format, endTokens: ends.map((token) => tokens.indexOf(token)).filter((id) => id >= 0) };
  } catch {
    // llama.cpp has a template reader of its own, and says what is wrong if that fails too.
    return undefined;
  }
}
