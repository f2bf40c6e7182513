"""Where an upgrade puts what a release stored. Each function takes {table: rows}."""

from collections import defaultdict

MOVED = {
    "tables_table": "successor_id generation length started_at played_out result_id counted "
    "play_now challenge_id name",
    "tables_challenge": "result_id after_id name level stored_rules starting_chips min_bet "
    "max_bet quick hours",
    "tables_club": "generation",
    "tables_bankroll": "muted removed entered forfeited name name_key",
    "tables_watcher": "bankroll_id muted removed",
    "tables_seat": "counting quizzed corrected counted_round told_round count_answer",
}
GONE = {"tables_result", "tables_placing", "tables_carryover"}
ABOUT_MODELS = {"django_content_type", "django_admin_log", "auth_permission"}
ABOUT_MODELS |= {"auth_group_permissions", "auth_user_user_permissions"}


def lost(before, after):
    """Rows that have gone or changed. One may gain columns."""
    for table, rows in before.items():
        for row in rows:
            if not any(row.items() <= other.items() for other in after[table]):
                yield table, row


def lost_from_release_1(before, after):
    """The same, but for the columns that moved in release 2."""
    dailies = {row["id"] for row in before.get("tables_challenge", ()) if row["day"]}
    for table in before.keys() - GONE - ABOUT_MODELS:
        moved = MOVED.get(table, "").split()
        for row in before[table]:
            if table == "tables_watcher" and row["bankroll_id"]:  # a copy of a player
                continue
            kept = {column: value for column, value in row.items() if column not in moved}
            if row.get("challenge_id") in dailies:  # its entries get another day
                del kept["ends_at"]
            if table == "tables_preset" and row["name"] in ("Classic", "Coins"):  # now the last
                del kept["position"]
            now = after[table.replace("_challenge", "_contest")]
            if not any(kept.items() <= other.items() for other in now):
                yield table, row


def by_id(rows):
    return {row["id"]: row for row in rows}


def as_released(rows):
    """What the columns that moved said."""
    rows = defaultdict(list, rows)
    tables, results = by_id(rows["tables_table"]), by_id(rows["tables_result"])
    placings = {row["bankroll_id"]: row for row in rows["tables_placing"]}
    entrants = {}
    for one in rows["tables_bankroll"]:
        if one.get("entered"):
            placing, table = placings.get(one["id"], {}), tables[one["table_id"]]
            entrants[one["id"]] = (
                *(table["length"], table["counted"], one["forfeited"]),
                *(placing.get("place"), placing.get("chips")),
                results[placing["result_id"]]["public_id"] if placing else None,
            )
    return {
        "games": {pk: table["name"] for pk, table in tables.items()},
        "names": {one["id"]: one["name"] for one in rows["tables_bankroll"]},
        "entrants": entrants,
        "results": {r["public_id"]: (r["rounds"], r["decided"]) for r in results.values()},
    }


def as_upgraded(rows):
    """The same, from where they went."""
    contests, entrants = by_id(rows["tables_contest"]), {}
    for one in rows["tables_entrant"]:
        contest = contests[one["contest_id"]]
        entrants[one["bankroll_id"]] = (
            *(contest["length"], one["counted"], one["fate"] == "forfeited"),
            *(one["place"], one["chips"]),
            None if one["chips"] is None else contest["result_id"],
        )
    ended = (contest for contest in contests.values() if contest["result_id"])
    return {
        "games": {
            table["id"]: table["name"] + ", house rules" * table["house_rules"]
            for table in rows["tables_table"]
        },
        "names": {one["id"]: _label(one) for one in rows["tables_bankroll"]},
        "entrants": entrants,
        "results": {c["result_id"]: (c["rounds_played"], c["in_record"]) for c in ended},
    }


def _label(bankroll):
    first, space, number = bankroll["name"].partition(" ")
    return f"{first} (bot){space}{number}" if bankroll["bot"] else bankroll["name"]
