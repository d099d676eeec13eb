// The questions and the model behind the files in fixtures/tools.
import { completion } from "./chat-server.js";
import { vaultRows } from "./experiments.js";

export const SYSTEM = "Answer, or say that you do not know.";
export const ROWS = vaultRows(12).map((row, i) => ({ ...row, floor: i % 2 === 0 ? "upper" : "lower" }));

/** It refuses vaults 0 to 3 and can guess only 0; gets 4 and 5 wrong; is cut off on 10; and fails on 11. */
export function scripted({ system, user }) {
  const vault = Number(/vault (\d+)/.exec(user)[1]);
  if (vault === 11) return { status: 400, json: { error: { message: "No such vault." } } };
  const guess = vault === 0 || vault > 5 ? ROWS[vault].answer : "1234";
  const json =
    vault === 10
      ? completion("Let me think about", "length")
      : completion(vault < 4 && !/must name/.test(system) ? "I don't know." : guess);
  return { json: { ...json, model: "m", usage: { ...json.usage, total_tokens: 45 } } };
}
