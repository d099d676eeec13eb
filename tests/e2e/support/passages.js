// Passages about vaults, and a scripted model that writes questions from them and answers those.
export const vaultPassages = (count) =>
  Array.from(
    { length: count },
    (_, i) => `The code of vault ${i} is ${7000 + i}. ${"Nothing else is of note. ".repeat(9)}`,
  ).join("\n\n");

/** Vault 1 gets an invented answer, vault 2 none, vault 4 the question of vault 3, and vault 5 fails a second reading. */
export function vaultWriter({ system, user }) {
  const vault = Number(user.match(/vault (\d+)/)[1]);
  if (!system.includes("quiz question")) return vault === 5 ? "I don't know" : `${7000 + vault}`;
  if (vault === 2) return "NONE";
  return `Question: What is the code of vault ${vault === 4 ? 3 : vault}?\nAnswer: ${vault === 1 ? 1234 : 7000 + vault}`;
}
