import json
from functools import cache
from pathlib import Path

import pytest

from tables.engine.rules import Rules
from tables.odds import solver
from tables.odds.decisions import unsplit, values_from_shoe

solve = cache(solver.solve)


def rows(name):
    lines = (Path(__file__).parents[1] / f"data/{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("row", rows("house_edges"))
def test_the_house_edge(row):
    solved = solve(Rules(**row["rules"]))
    edges = solved.optimal_edge, solved.basic_edge
    assert edges == pytest.approx((row["optimal"], row["basic"]), abs=1e-8)


@pytest.mark.parametrize("row", rows("charts"))
def test_the_chart(row):
    chart = solve(Rules(**row["rules"])).chart
    assert {"rules": row["rules"]} | json.loads(json.dumps(chart._asdict())) == row


@pytest.mark.parametrize("row", rows("decisions"))
def test_each_moves_value(row):
    rules = Rules(**row["rules"])
    position, expected = unsplit(rules, row["hand"], row["up"]), pytest.approx(row["ev"], abs=1e-10)
    assert values_from_shoe(rules, position, row.get("shoe")) == expected
    if "shoe" not in row:
        assert solve(rules).values(position) == expected
