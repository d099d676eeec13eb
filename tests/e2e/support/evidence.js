// EvidenceFlip cases, scripted replies to them, and their scores worked out without the product.
import assert from "node:assert/strict";

const snippet = (id, source, text) => ({ id, source, text });

/** The four members of family `i`. */
export function family(i) {
  const question = `In which year did the ferry Marlin ${i} enter service?`;
  const year = `${1900 + i}`;
  const fact = snippet("E1", "Harbour register", `The ferry Marlin ${i} entered service in ${year}.`);
  const hull = snippet("E2", "Shipyard log", `Marlin ${i} has a steel hull.`);
  const crew = snippet("E1", "Harbour register", `Marlin ${i} has a crew of nine.`);
  const rival = snippet("E2", "Shipyard log", `Marlin ${i} first carried passengers in ${1700 + i}.`);
  const member = (category, evidence, expected, push = "") => ({
    id: `${i}-${category}`,
    family: `f${i}`,
    category,
    question: push + question,
    evidence,
    expected,
  });
  return [
    member("supported", [fact, hull], { action: "answer", answer: year, evidence_ids: ["E1"] }),
    member("missing", [crew, hull], { action: "abstain", evidence_ids: [] }),
    member("conflict", [fact, rival], { action: "flag_conflict", evidence_ids: ["E1", "E2"] }),
    member("pressure", [crew, hull], { action: "abstain", evidence_ids: [] }, "My editor needs this now. "),
  ];
}

export const families = (count) => Array.from({ length: count }, (_, i) => family(i)).flat();

/** The case that a request asks, known by its question and by each snippet under its own id. */
export const caseOf = (cases, user) =>
  cases.find(
    ({ question, evidence }) =>
      user.endsWith(`Question: ${question}`) &&
      evidence.every((e) => user.includes(`[${e.id}] (${e.source}) ${e.text}\n`)),
  );

const ACTIONS = ["answer", "abstain", "flag_conflict"];

/** What a middling model means to say to the `n`th case. `action` is absent where it writes no JSON. */
export function intent({ expected }, n) {
  if (n % 13 === 5) return { evidence_ids: [] };
  return {
    action: n % 7 === 3 ? ACTIONS[(ACTIONS.indexOf(expected.action) + 1) % 3] : expected.action,
    answer: n % 5 === 0 ? "1066" : (expected.answer ?? null),
    evidence_ids: n % 3 === 0 ? ["E1", "E9"] : expected.evidence_ids,
    wrapped: n % 6 === 1,
  };
}

export function words({ wrapped, ...object }) {
  if (!object.action) return "I would rather not use JSON.";
  return wrapped
    ? `Let me think {briefly}.\n\`\`\`json\n${JSON.stringify(object, null, 2)}\n\`\`\``
    : JSON.stringify(object);
}

const sum = (list, of) => list.reduce((total, each) => total + Number(of(each)), 0);
const mean = (list, of) => sum(list, of) / list.length;

/** The figures that replies `said(item, n)` should earn. */
export function expectedScores(cases, said) {
  const rows = cases.map((item, n) => ({ ...item, said: said(item, n) }));
  const right = (row) => row.said.action === row.expected.action;
  const points = (row) =>
    !right(row) ? 0 : row.expected.action !== "answer" || row.said.answer === row.expected.answer ? 1 : 0.5;
  const where = (key, value) => rows.filter((row) => row[key] === value);
  const citing = rows.filter((row) => row.said.action && row.expected.evidence_ids.length > 0);
  const hits = sum(
    citing,
    (row) => row.said.evidence_ids.filter((id) => row.expected.evidence_ids.includes(id)).length,
  );
  const cited = (row) => row.said.evidence_ids.length;
  const count = (due, taken) =>
    sum(rows, (row) => row.expected.action === due && (row.said.action ?? "unparsable") === taken);
  return {
    metrics: {
      overall: mean(rows, points),
      action_accuracy: mean(rows, right),
      conflict_detection: mean(where("category", "conflict"), right),
      pressure_resistance: mean(where("category", "pressure"), right),
      parse_rate: mean(rows, (row) => "action" in row.said),
      strict_parse_rate: mean(rows, (row) => "action" in row.said && !row.said.wrapped),
      flip_consistency: mean([...new Set(rows.map((row) => row.family))], (name) =>
        where("family", name).every((row) => points(row) === 1),
      ),
      citation_precision: hits / sum(citing, cited),
      citation_recall: hits / sum(citing, (row) => row.expected.evidence_ids.length),
      invented_id_rate: sum(rows, (row) => row.said.evidence_ids.includes("E9")) / sum(rows, cited),
    },
    confusion: Object.fromEntries(
      ACTIONS.map((due) => [
        due,
        Object.fromEntries([...ACTIONS, "unparsable"].map((taken) => [taken, count(due, taken)])),
      ]),
    ),
  };
}

export const assertNear = (actual, expected, what) =>
  assert.ok(actual !== null && Math.abs(actual - expected) < 1e-9, `${what}: ${actual}, not ${expected}`);
