"""A player for the arena: blackjack arena "python3 examples/bot.py" rookie rookie"""

import json
import sys


def bet(question):
    """Save the chips for the last three rounds, and then go for the lead."""
    rivals = list(question["chips"])
    mine = rivals.pop(question["seat"])
    behind = max(rivals) - mine
    if question["round"] <= question["rounds"] - 3 or behind < 0:
        return question["lowest"]
    return min(int(behind) + 100, question["highest"])


def move(question):
    return question["chart"]


for line in sys.stdin:
    question = json.loads(line)
    answer = bet(question) if question["ask"] == "bet" else move(question)
    print(answer, flush=True)  # without the flush, the answer would wait in a buffer
