import pytest

from tables.accounts import merging
from tables.accounts import services as accounts
from tables.contests.matches.against_bots import record_of
from tables.models import Contest, SiteLimits, Table
from tables.play.game import load
from tables.play.services import hosting, watching

from ..cast import Person, grade_all, sweep
from ..visitors import browser_of, form_on, press, table_page, words

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved")


def start(person, **fields):
    reply = browser_of(person).post("/play/", {"format": "match"} | fields)
    person.token = reply.url.split("/")[2]
    return person


def follow(person, button):
    person.token = press(person, button)["HX-Redirect"].split("/")[2]


def levels(person):
    return [seat.view.bot.level for seat in person.table.seats if seat.view.bot]


def tallies(person):
    record = record_of(person.player.pk)
    return record and [(tally.won, tally.played) for tally in record.tallies]


@pytest.fixture
def ann(clock):
    """On a site whose matches are short."""
    SiteLimits.objects.update(most_rounds=2, max_seats=2)
    return Person("Ann")


@pytest.fixture
def play(deck, clock):
    def rounds(person, *outcomes, amount=10):
        """The bots push."""
        for outcome in outcomes:
            order = (game := load(person.token)).format.dealing_order(game)
            mine = {"win": "T", "lose": "8"}[outcome]
            seconds = ("9" if seat.is_bot else mine for seat in order)
            deck(" ".join([*"T" * len(order), "9", *seconds, "T"]))
            person.bet(amount)
            while person.table.in_play:
                clock.shift(3)
                person.move("stand") if person.seat.moves else sweep()
            clock.shift(3)

    return rounds


def test_one_tap_starts_ten_quick_rounds_against_four_rookies(db):
    browser = browser_of()
    page = browser.post(*form_on(browser.get("/"), "Play a match"), follow=True)
    assert form_on(page, "Place bet")
    assert "Have the most chips after round 10 to win." in words(page)
    table = Table.objects.get()
    assert (table.contest.length, table.quick, table.hints) == (10, True, True)
    assert [one.bot_level for one in table.bankrolls.filter(bot=True)] == ["rookie"] * 4


def test_a_match_in_progress_is_gone_back_to_even_after_leaving_it(ann, play):
    first = start(ann).token
    play(ann, "lose")
    ann.leave()
    assert start(ann, level="master").token == first
    assert (ann.chips, len(ann.seats), Contest.objects.count()) == (990, 1, 1)


def test_a_win_earns_the_next_level_which_is_then_remembered(ann, play):
    play(start(ann), "lose", "lose")
    assert "Rookie level: won 0 of 1. Play something else Rematch" in words(table_page(ann))
    assert "Regulars" not in words(table_page(ann))
    follow(ann, "Rematch")
    play(ann, "win", "win")
    for page in (table_page(ann), browser_of(ann).get("/")):
        assert "Rookie level: won 1 of 2. You have earned the next level." in words(page)
    assert "won 1 of 2" not in words(table_page(Person("Bob", ann.token)))
    follow(ann, "Play the Regulars")
    assert (levels(ann), ann.table.hints) == (["regular"], False)
    play(ann, "lose", "lose")
    assert tallies(ann) == [(1, 2), (0, 1), (0, 0)]
    assert levels(start(ann)) == ["regular"]


@pytest.mark.parametrize("how", ["closed", "abandoned"])
def test_a_match_that_is_cut_short_is_a_loss_even_from_the_lead(ann, play, clock, how):
    play(start(ann), "win")
    assert "counts as a loss" in table_page(ann).text
    if how == "closed":
        ann.call(hosting.close)
    else:
        clock.shift(13 * 3600)
        sweep()
    assert not Contest.objects.get().decided
    assert tallies(ann) == [(0, 1), (0, 0), (0, 0)]


def test_a_match_in_which_no_card_was_dealt_does_not_count(ann):
    start(ann, level="master").call(hosting.close)
    assert tallies(ann) is None


def test_being_knocked_out_ends_it_as_a_loss(ann, play):
    SiteLimits.objects.update(starting_chips=100, max_seats=3)
    play(start(ann), "lose", amount=100)
    assert (ann.table.closed, tallies(ann)[0]) == (True, (0, 1))


def test_a_friend_watches_and_then_joins_a_rematch_that_is_in_neither_record(ann, play):
    SiteLimits.objects.update(max_seats=3)
    bob = Person("Bob", start(ann).token)
    assert "Every seat is taken" in words(table_page(bob))
    bob.call(watching.watch, name="Bob", queued=False)
    play(ann, "win", "win")
    follow(ann, "Play the Regulars")
    assert [seat.view.name for seat in ann.table.seats] == ["Ann", "Bob", "Ace (bot)"]
    assert (ann.table.is_gathering, levels(ann)) == (True, ["regular"])
    assert not ann.row.contest.terms.against


def test_the_record_follows_a_log_in_and_outlasts_no_deletion(ann, play):
    play(start(ann), "win", "win")
    account = start(Person("Anna"), level="regular")
    play(account, "lose", "lose")
    with merging.both_locked(ann.player, account.player) as rows:
        merging.merge(rows[ann.player.pk], rows[account.player.pk])
    merging.finish(account.player)
    assert tallies(account) == [(1, 1), (0, 1), (0, 0)]
    play(start(account), "win")
    accounts.delete(player=account.player)
    assert "level: won" not in words(browser_of(account).get("/"))
    assert not Contest.objects.filter(ended_at=None).exists()


@pytest.mark.parametrize(
    ("fields", "limits", "why"),
    [
        ({"level": "expert"}, {}, "rookie, regular, master"),
        ({"format": "challenge"}, {}, "Only a table or a match"),
        ({}, {"max_seats": 1}, "a match needs two"),
        ({}, {"new_tables": False}, "turned off new tables"),
    ],
)
def test_it_says_why_when_it_cannot_start(ann, fields, limits, why):
    SiteLimits.objects.update(**limits)
    assert why in words(browser_of(ann).post("/play/", {"format": "match"} | fields))
    assert not Table.objects.exists()


def test_a_lone_player_gets_no_titles_for_want_of_rivals(ann, play):
    play(start(ann), "win", "win")
    grade_all()
    podium = words(table_page(ann))
    assert "Ann wins" in podium
    assert not any(title in podium for title in ("Best play", "Luckiest", "Biggest win", "titles"))
