// Shares requests out among llama.cpp's slots, and loads it again when it needs a longer context or has filled up.

/**
 * @typedef {import("./client.js").Request} Request
 * @typedef {import("./client.js").Reply} Reply
 * @typedef {{reply?: Reply, promptTokens: number, reusedTokens: number}} Completion no reply where the prompt is too long
 *
 * @typedef {object} Instance llama.cpp, loaded
 * @property {number} context tokens for each request
 * @property {number} slots requests at a time
 * @property {number} spareTokens of past prompts, which it may keep
 * @property {(request: Request, signal: AbortSignal) => Promise<Completion>} complete
 * @property {() => Promise<void>} exit
 */

const ROOM_FOR_A_REPLY = 256;

/** @type {(tokens: number, mostContext: number) => Error} */
function tooLong(tokens, mostContext) {
  const limit =
    tokens >= mostContext
      ? `this model has room for ${mostContext.toLocaleString("en")} with the reply`
      : "this device has too little memory for that";
  return new Error(
    `the prompt is too long: it has ${tokens.toLocaleString("en")} tokens, and ${limit}. Shorten the question or the system prompt.`,
  );
}

/**
 * @param {Instance} instance
 * @param {(context: number) => Promise<Instance>} load
 * @param {number} mostContext the model's own
 * @returns {(request: Request, signal: AbortSignal) => Promise<Reply>}
 */
export function queueFor(instance, load, mostContext) {
  /** @type {{context: number, start: (value: void) => void}[]} */
  const waiting = [];
  let running = 0;
  let reloading = false;
  let keptTokens = 0;
  let refusedContext = Infinity;

  /** @param {number} context */
  async function reload(context) {
    reloading = true;
    await instance.exit();
    // If even the earlier size fails, so does every request, since the model is gone.
    instance = await load(context)
      .catch(() => {
        if (context > instance.context) refusedContext = context;
        return load(instance.context);
      })
      .catch(() => instance);
    [reloading, keptTokens] = [false, 0];
    startWaiting();
  }

  function startWaiting() {
    while (waiting.length > 0 && !reloading && running < instance.slots) {
      const { context, start } = waiting[0];
      const mustGrow = context > instance.context && context < refusedContext;
      if (mustGrow || keptTokens > instance.spareTokens) {
        if (running === 0) void reload(mustGrow ? context : instance.context);
        return;
      }
      waiting.shift();
      running++;
      start();
    }
  }

  /** @type {(request: Request, signal: AbortSignal, context: number) => Promise<Completion & {room: number}>} */
  async function completeInTurn(request, signal, context) {
    await new Promise((start) => {
      waiting.push({ context, start });
      startWaiting();
    });
    try {
      const completion = await instance.complete(request, signal);
      // llama.cpp keeps what a slot held when the next request shares under half of it.
      const tokens = completion.reply ? completion.promptTokens + completion.reply.output_tokens : 0;
      if (2 * completion.reusedTokens < tokens) keptTokens += tokens;
      return { ...completion, room: instance.context };
    } finally {
      running--;
      startWaiting();
    }
  }

  return async (request, signal) => {
    for (let context = 0; ;) {
      const { reply, promptTokens, room } = await completeInTurn(request, signal, context);
      if (reply && (reply.finish_reason === "stop" || reply.output_tokens >= request.max_tokens))
        return reply;
      const least = Math.max(promptTokens + ROOM_FOR_A_REPLY, room + 1);
      context = Math.min(2 ** Math.ceil(Math.log2(least)), mostContext);
      if (context > Math.max(room, promptTokens) && context < refusedContext) continue;
      if (reply) return reply;
      throw tooLong(promptTokens, mostContext);
    }
  };
}
