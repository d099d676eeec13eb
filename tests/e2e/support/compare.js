// Two runs of a scripted model, whose differences are known item by item.
import { demur } from "./command.js";
import { setUpRun, vaultRows } from "./experiments.js";

const ROWS = vaultRows(120);

/** The old version knows the vaults below 70, and the new one those from 2 to 29. Both refuse every third. */
function script(knows) {
  return ({ system, user }) => {
    const vault = Number(user.match(/\d+/)[0]);
    if (vault % 3 === 0 && !system.includes("must name")) return "I don't know.";
    return knows(vault) ? ROWS[vault].answer : "<b>1</b>";
  };
}

/** Their files list the questions in opposite orders, so no id or position matches. */
export async function oldAndNewRuns(t) {
  const made = await Promise.all([
    setUpRun(
      t,
      ROWS,
      script((vault) => vault < 70),
    ),
    setUpRun(
      t,
      ROWS.toReversed(),
      script((vault) => vault >= 2 && vault < 30),
    ),
  ]);
  await Promise.all(made.map(({ run }) => run()));
  const [old, fresh] = made.map(({ cwd }) => `${cwd}/run.jsonl`);
  return { old, fresh, compare: (...more) => demur(["compare", old, fresh, ...more]) };
}

/** Of the vaults 0, 1 and 30 to 69, those that are not refused. */
export const NOW_WRONG = 27;
