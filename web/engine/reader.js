// The reader in the engine's worker: texts to token ids, for src/host/engine/reader.cpp.
import { Tokenizer } from "@huggingface/tokenizers";

/**
 * @typedef {{head: string, question?: string, answer?: string, reply: string}} ReaderRequest
 * @typedef {(event: string, value: {id: number} & Record<string, unknown>) => Promise<any>} Ask
 */

/**
 * @param {number} id
 * @param {Ask} ask
 * @param {string} definition the text of tokenizer.json
 * @returns {Promise<(id: number, request: ReaderRequest) => Promise<{logits: number[]}>>}
 */
export async function loadReader(id, ask, definition) {
  /** @type {{vocabulary: [number, number][]}} the stretches of it that were downloaded */
  const { vocabulary } = await ask("load_reader", { id });
  const { model, ...steps } = JSON.parse(definition);
  const vocab = vocabulary.flatMap(([first, end]) => model.vocab.slice(first, end));
  const tokenizer = new Tokenizer(
    { ...steps, added_tokens: [], model: { ...model, vocab } },
    { eos_token: "</s>", unk_token: "<unk>" },
  );
  const idsOf = (text = "") => (text ? tokenizer.encode(text, { add_special_tokens: false }).ids : []);
  return async (id, { question, answer, reply, ...rest }) => {
    const texts = { question: idsOf(question), answer: idsOf(answer), reply: idsOf(reply) };
    return { logits: (await ask("read", { id, ...rest, ...texts })).logits };
  };
}
