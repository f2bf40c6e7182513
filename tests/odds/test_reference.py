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
    assert {"rules": row["rules"]} | json.loads(json.dumps(chart.to_json())) == row


@pytest.mark.parametrize("row", [row for row in rows("variant_odds") if "optimal" in row])
def test_a_variants_edge(row):
    solved = solve(Rules(**row["rules"]))
    assert solved.optimal_edge == pytest.approx(row["optimal"], abs=0.02)
    assert 0 <= solved.basic_edge - solved.optimal_edge < 0.03


@pytest.mark.parametrize("row", [row for row in rows("variant_odds") if "ev" in row])
def test_each_unsplit_moves_value_in_a_variant(row):
    rules = Rules(**row["rules"])
    position = unsplit(rules, row["hand"], row["up"])
    for values in (values_from_shoe(rules, position), solve(rules).values(position)):
        values.pop("split", None)
        assert values == pytest.approx(row["ev"], abs=1e-10)


@pytest.mark.parametrize("row", rows("decisions"))
def test_each_moves_value(row):
    rules = Rules(**row["rules"])
    position, expected = unsplit(rules, row["hand"], row["up"]), pytest.approx(row["ev"], abs=1e-10)
    assert values_from_shoe(rules, position, row.get("shoe")) == expected
    if "shoe" not in row:
        assert solve(rules).values(position) == expected
