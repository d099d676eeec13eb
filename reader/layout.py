"""How texts are laid out for each head. src/engine/reader/layout.cpp does the same in the product."""

import re

START, BREAK = 0, 2
ANSWER_MARKS, REPLY_MARKS, MARKS = 1, 5, 9

# Each token is its id and its mark: which text it is from, and which other texts have it too.
type Tokens = list[tuple[int, int]]


def plain(text: str) -> str:
    """As in src/grade/reader/reader.cpp."""
    return re.sub(r"[ \t\r\n*#`|]+", " ", text).strip()


def both_ends(ids: list[int], first: int, last: int) -> list[int]:
    return ids if len(ids) <= first + last else [*ids[:first], BREAK, *ids[1 - last :]]


def stance_layout(reply: list[int]) -> Tokens:
    return [(token, 0) for token in [START, *both_ends(reply, 72, 32), BREAK]]


def match_layout(question: list[int], answer: list[int], reply: list[int]) -> Tokens:
    def marked(ids: list[int], first_mark: int, other: list[int]) -> Tokens:
        return [(token, first_mark + (token in other) + 2 * (token in question)) for token in ids]

    answer = answer[:40]
    return [
        *((token, 0) for token in [START, *question[:24], BREAK]),
        *marked(answer, ANSWER_MARKS, reply),
        (BREAK, 0),
        *marked(both_ends(reply, 44, 28), REPLY_MARKS, answer),
        (BREAK, 0),
    ]
