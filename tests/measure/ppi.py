"""Sets ppi_py's interval for a mean beside Demur's, on the draws that tests/report/coverage_test.cpp saved.

Usage: python tests/measure/ppi.py build/corrected-draws.jsonl
"""

import json
import sys
from collections import defaultdict

import numpy as np
from ppi_py import ppi_mean_ci

# The figures that are a plain share of the replies, which is where ppi_py applies.
VERDICT_COUNTED = {"refusal_rate": "refused", "recall": "refused", "accuracy": "correct"}

intervals = defaultdict(list)
with open(sys.argv[1], encoding="utf-8") as lines:
    for draw in map(json.loads, lines):
        said, label = np.array(draw["replies"]).T
        checked = label != ""
        for metric in draw["truths"].keys() & VERDICT_COUNTED:
            graded = (said == VERDICT_COUNTED[metric]).astype(float)
            labelled = (label[checked] == VERDICT_COUNTED[metric]).astype(float)
            # Its power tuning divides by the grader's variance.
            weight = None if graded.std() > 0 else 0
            low, high = ppi_mean_ci(labelled, graded[checked], graded[~checked], alpha=0.05, lam=weight)
            ours = draw["corrected"]["metrics"][metric]
            intervals[draw["set"], metric, draw["truths"][metric]].append(
                [[ours["low"], ours["high"]], [low.item(), high.item()]]
            )

print("| Set | Figure | Demur's coverage | Width | ppi_py's coverage | Width |")
for (name, metric, truth), both in intervals.items():
    low, high = np.array(both).T
    held, width = ((low <= truth) & (truth <= high)).mean(1), (high - low).mean(1)
    print(f"| {name} | {metric} | {100 * held[0]:.1f} | {width[0]:.3f} | {100 * held[1]:.1f} | {width[1]:.3f} |")
