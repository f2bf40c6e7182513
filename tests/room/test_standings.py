"""Who is listed in an open table's standings."""

from tables.play.services import bots, hosting

from ..cast import Person, gather, settle
from ..visitors import table_page, words


def test_a_bot_that_gave_way_before_it_played_is_not_in_the_summing_up(db, deck):
    (ann,) = gather("Ann", seats=2)
    ann.call(bots.fill_seats)
    bob = Person("Bob", ann.token).sit()
    settle(deck, (ann, "lose"), (bob, "lose"))
    ann.call(hosting.close)
    summing_up = words(table_page(ann)).split("How everyone did")[1]
    assert summing_up.startswith(" Ann −10 1 round: 0 won, 1 lost, 0 tied · 0 blackjacks")
    assert "0 rounds" not in summing_up
