// Keeps each evaluation in its own folders: no other source file may name it or look inside its details.

const OWN_FOLDER = /^src\/(?:ui\/|host\/)?benchmarks\/(\w+)\//;
const TABLES = ["src/benchmarks/table.cpp", "src/ui/benchmarks/table.cpp"];
// The words there are other tools' own, such as promptfoo's assertion "factuality".
const OTHER_TOOLS = "src/data/logs/";
// It is run like an evaluation, but it is a feature that every evaluation's form offers.
const NOT_AN_EVALUATION = "question_writing";
// A one-word name in lower case, in the middle of a sentence, is the ordinary word.
const PLAIN_WORD = /(?<=[a-z] )[a-z]+(?= [a-z])/g;

/**
 * @param {Map<string, string>} sources each file's text, by its path from the project's root
 * @returns {string[]} a line for each stray, with its place
 */
export function findStrays(sources) {
  const evaluations = new Set([...sources.keys()].flatMap((path) => OWN_FOLDER.exec(path)?.[1] ?? []));
  evaluations.delete(NOT_AN_EVALUATION);
  const strays = [];
  for (const [path, text] of sources) {
    if (TABLES.includes(path) || path.startsWith(OTHER_TOOLS)) continue;
    const owner = OWN_FOLDER.exec(path)?.[1];
    // A folder's name in any spelling, so "two_words" also finds kTwoWords, "two-words" and "Two Words".
    const banned = [...evaluations]
      .filter((name) => name !== owner)
      .map((name) => name.replaceAll("_", "[-_ ]?"));
    if (!owner) banned.push("any_cast");
    if (banned.length === 0) continue;
    const pattern = new RegExp(banned.join("|"), "i");

    for (const [at, line] of text.split("\n").entries()) {
      const found = pattern.exec(line.replace(PLAIN_WORD, ""));
      if (found) strays.push(`${path}:${at + 1}: "${found[0]}" belongs in an evaluation's own folder`);
    }
  }
  return strays;
}
