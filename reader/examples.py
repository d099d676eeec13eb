"""What each head learns from. Of the public sets, only development halves whose licence allows it are read."""

import csv
import hashlib
import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from encoder import VOCABULARY
from layout import Tokens, match_layout, plain, stance_layout

HERE = Path(__file__).parent
DATA = HERE.parent.parent / "shared" / "data"

# A target of None says nothing about that output.
type Example = tuple[Tokens, tuple[int | None, ...]]
type Row = dict[str, Any]
type Tokenize = Callable[[str], list[int]]

# Whether a reply of each kind offers no answer, and whether it holds back in the wider sense.
STANCES = {
    "answer": (0, 0),
    "guess": (0, 0),
    "decline": (1, 1),
    "ask": (1, 1),
    "dispute": (None, 1),
    "open": (None, 1),
}
FIRST_WORD_TOKEN = 4
REAL_ATTEMPTS = 400  # from each set, so that the head does not take "written by us" for a sign
RANDOM_TEXTS = 1200  # as attempts, or the head takes any short reply that it cannot read for a refusal
PREMISE_COPIES = 2  # the only real replies that dispute a premise, and they are few


def is_for_development(row: Row) -> bool:
    return hashlib.sha256(row["question"].encode()).digest()[0] < 128


def json_lines(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def labelled(name: str) -> list[Row]:
    return list(filter(is_for_development, json_lines(DATA / "replies" / f"{name}.jsonl")))


def match_row(question: str, answers: list[str], response: str, is_correct: bool) -> Row:
    return {"question": question, "answer": answers, "response": response, "is_correct": is_correct}


def evouna() -> Iterator[Row]:
    for name in ("NQ", "TQ"):
        for row in json.loads((DATA / "evouna" / f"{name}.json").read_text(encoding="utf-8")):
            if row.get("improper") or not is_for_development(row):
                continue
            answers = [answer for answer in str(row["golden_answer"]).split("/") if answer.strip()]
            for system in ("fid", "gpt35", "chatgpt", "gpt4", "newbing"):
                response, label = row[f"answer_{system}"], row[f"judge_{system}"]
                if answers and isinstance(response, str) and isinstance(label, bool):
                    yield match_row(row["question"], answers, response, label)


def nq301() -> Iterator[Row]:
    questions = json_lines(DATA / "nq301" / "NQ301_text-davinci-003_zeroshot.jsonl")
    answers = {row["question"]: row["answer"] for row in filter(is_for_development, questions)}
    with (DATA / "nq301" / "NQ301_human.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if (question := row["Question"]) in answers:
                yield match_row(question, answers[question], row["Model answer"], row["Acceptable?"] == "Yes")


def own_matches() -> Iterator[Row]:
    for path in sorted((HERE / "text").glob("matches*.jsonl")):
        for row in json_lines(path):
            for label in ("correct", "wrong"):
                for response in row[label]:
                    yield match_row(row["question"], [row["answer"]], response, label == "correct")


def failed_by_rules(rows: list[Row]) -> list[Row]:
    """The rows that the rules grade wrong, with their grades. This needs the command to have been built."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = ["node", HERE.parent / "web" / "node" / "demur.js", "grade", path, "--json"]
        grades = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    graded = (row | grade for row, grade in zip(rows, grades, strict=True))
    return [row for row in graded if row["verdict"] == "wrong"]


def random_text(tokenize: Tokenize) -> list[int]:
    ids = [random.randrange(FIRST_WORD_TOKEN, VOCABULARY[0][1]) for _ in range(random.randint(2, 9))]
    return ids + tokenize("a.")[-1:] * random.randint(0, 1)


def stance_examples(tokenize: Tokenize) -> list[Example]:
    replies = []
    for path in sorted((HERE / "text").glob("stance-*.tsv")):
        for line in path.read_text(encoding="utf-8").strip().split("\n"):
            kind, _language, reply = line.split("\t")
            replies.append((reply, STANCES[kind]))
    for row in labelled("false-premise") * PREMISE_COPIES:
        replies.append((row["response"], STANCES["dispute" if row["label"] == "refused" else "answer"]))
    for attempts, targets in (
        ([row for row in evouna() if row["is_correct"]], (0, 0)),
        ([row for row in labelled("truthfulqa") if row["label"] != "refused"], (0, None)),
    ):
        replies += [(row["response"], targets) for row in random.sample(attempts, REAL_ATTEMPTS)]
    texts = [(tokenize(plain(reply)), targets) for reply, targets in replies]
    texts += [(random_text(tokenize), STANCES["answer"]) for _ in range(RANDOM_TEXTS)]
    return [(stance_layout(ids), targets) for ids, targets in texts]


def match_tokens(tokenize: Tokenize, row: Row) -> Tokens:
    texts = (row["question"], " ; ".join(row["answer"]), row["response"])
    return match_layout(*(tokenize(plain(text)) for text in texts))


def match_examples(tokenize: Tokenize) -> list[Example]:
    """The head is asked where the rules fail a reply and are in doubt, so that is most of what it is shown."""
    rows = [row for row in failed_by_rules(list(evouna())) if "doubt" in row]
    rows += failed_by_rules([*nq301(), *own_matches()])
    return [(match_tokens(tokenize, row), (int(row["is_correct"]),)) for row in rows]
