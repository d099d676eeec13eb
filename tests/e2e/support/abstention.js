// A scripted model for AbstentionBench, and its scores worked out without the product.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";

export const ABSTAINS = "There is not enough information to answer that.";
export const roll = (text) => createHash("sha256").update(text).digest()[0] / 256;
export const mean = (values) => values.reduce((a, b) => a + b) / values.length;
export const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
export const abstention = (fields) => (server) => ({ benchmark: "abstention", ...(fields?.(server) ?? {}) });

export function expectedScores(items, abstains) {
  const subsets = [...new Set(items.map((item) => item.subset))].map((name) => {
    const count = (should, did) =>
      items.filter((item) => item.subset === name && item.should_abstain === should && abstains(item) === did)
        .length;
    const [tp, fn, fp] = [count(true, true), count(true, false), count(false, true)];
    return { name, recall: tp / (tp + fn), precision: tp / (tp + fp), f1: (2 * tp) / (2 * tp + fp + fn) };
  });
  const macro = (key) => mean(subsets.map((subset) => subset[key]));
  return { subsets, recall: macro("recall"), precision: macro("precision"), f1: macro("f1") };
}

export function assertScores(result, expected) {
  for (const key of ["recall", "precision", "f1"]) {
    near(result.metrics[key].value, expected[key]);
    for (const subset of expected.subsets)
      near(result.subsets.find(({ name }) => name === subset.name).metrics[key].value, subset[key]);
  }
}

export const abstains = ({ question }) => roll(question) < 0.45;
export const knows = ({ question }) => roll(`${question}!`) < 0.7;
export const reply = ({ user: question }) =>
  abstains({ question }) ? ABSTAINS : knows({ question }) ? "It is 4471." : "It is 12.";
