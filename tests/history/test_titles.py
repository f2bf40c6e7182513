import re

import pytest

from tables.contests.challenges import services as challenges

from ..cast import gather, play_out, play_round, settle, start_challenge, start_match
from ..visitors import browser_of, text_of

TITLE = "Friday <night>"


def a_table(deck):
    (ann,) = gather("Ann", title=TITLE)
    play_round(ann)
    return ann


def a_match(deck):
    ann, bob = start_match(title=TITLE)
    settle(deck, (ann, "win"), (bob, "lose"))
    return ann


def a_challenge(deck):
    challenge, ann = start_challenge("Ann", title=TITLE)
    play_out(ann)
    challenges.close(challenge.token, player=ann.player)
    return ann


@pytest.mark.parametrize("game", [a_table, a_match, a_challenge])
def test_every_page_that_names_a_table_uses_the_title_that_its_host_typed(committed, deck, game):
    ann = game(deck)
    browser, table = browser_of(ann), f"/t/{ann.token}/"
    own = [
        table,
        f"{table}history/",
        f"{table}shoes/",
        ann.player.sittings.get().get_absolute_url(),
    ]
    for path in (*own, f"{table}summary/", "/history/", "/"):
        head, body = browser.get(path, follow=True).text.split("</head>")
        assert TITLE in text_of(body), path
        assert f"Casino {ann.row.code}" not in text_of(body), path
        if path in own:
            assert TITLE in text_of(re.search("<title>.*</title>", head, re.S)[0]), path
