"""Who gets into a club's challenge."""

import pytest

from tables.accounts import services as players
from tables.clubs.record import record_of
from tables.common.refusals import Refusal
from tables.contests.challenges import entering, services
from tables.contests.challenges.selectors import asking, entry_of
from tables.models import Membership, Player
from tables.play.services import operator

from ..cast import Person, play_alone
from ..visitors import browser_of, form_on, words
from .pages import clubs_challenge, get, press, press_twice
from .test_challenges import log_in

pytestmark = pytest.mark.usefixtures("committed", "audited", "solved")

WAITING, REFUSED = "Waiting for Ann to let you in", "The answer was no"


def ask(challenge, name="Cy"):
    person = Person(name)
    assert entering.enter(challenge.token, player=person.player, name=name) is None
    return person


def through_the_door(person, challenge):
    """Where the waiting page's poll takes them."""
    onward = get(person, challenge, "door/", HX_Request="true")["HX-Redirect"]
    return words(browser_of(person).get(onward))


def test_a_member_walks_in_and_anyone_else_waits_with_no_card_and_no_board(deck):
    challenge, ann, bob = clubs_challenge()
    assert "Round 1 of 3" in words(press(bob, challenge, "Enter"))
    play_alone(deck, bob.enter(challenge), "win")
    cy = Person("Cy")
    assert WAITING in words(press_twice(cy, challenge, "Enter"))
    assert (challenge.tables.count(), asking(challenge).count()) == (1, 1)
    assert get(cy, challenge, "door/").status_code == 204
    for path in ("", "board/", "board/?upto=1", "screen/", "rounds/", "results.json"):
        page = get(cy, challenge, path).text
        assert ("1,010" in page, "1010.00" in page, bob.token in page) == (False, False, False)
    assert "Cy is new to the club" in words(get(ann, challenge))
    assert "Cy asks to join" in words(get(ann, challenge, "board/?upto=0"))
    assert "Cy" not in words(get(bob, challenge))


def test_whoever_is_let_in_plays_counts_and_is_named_in_the_result(deck):
    challenge, ann, _ = clubs_challenge()
    cy = ask(challenge)
    press_twice(ann, challenge, "Let in")
    assert "Round 1 of 3" in through_the_door(cy, challenge)
    assert "Play round 1 of 3" in words(get(cy, challenge, "?asked"))
    play_alone(deck, cy.enter(challenge), "win push push")
    play_alone(deck, ann.enter(challenge), "push push push")
    services.close(challenge.token, player=ann.player)
    challenge.refresh_from_db()
    for page in (get(None, challenge), browser_of().get(challenge.result_url)):
        assert "Let in by the host: Cy." in words(page)
        assert "friendly" not in words(page)
    record = [(line.latest.name, line.wins) for line in record_of(challenge.club).lines]
    assert record == [("Cy", 1), ("Ann", 0)]


def test_someone_refused_is_told_so_with_or_without_javascript():
    challenge, ann, _ = clubs_challenge()
    cy = ask(challenge)
    assert f'href="{challenge.get_absolute_url()}?asked">Look again' in get(cy, challenge).text
    assert REFUSED not in words(get(cy, challenge, "?asked"))
    url, yes = form_on(get(ann, challenge), "Let in")
    press_twice(ann, challenge, "No")
    browser_of(ann).post(url, yes)  # from a page that is out of date
    assert REFUSED in through_the_door(cy, challenge)
    assert (challenge.tables.count(), cy.player.memberships.get().admitted) == (0, False)


def test_only_the_host_answers_and_only_for_their_own_club():
    (challenge, ann, bob), (other, *_) = clubs_challenge(), clubs_challenge("Dee")
    cy, eve = ask(challenge), ask(other, "Eve")
    url, fields = form_on(get(ann, challenge), "Let in")
    for person in (bob, cy, None):
        assert browser_of(person).post(url, fields)["X-Refusal"] == "not_host"
    for member in (eve.player.memberships.get().pk, "x", "9" * 30):
        assert browser_of(ann).post(url, {"member": member}).status_code == 302
    assert (challenge.tables.count(), asking(challenge).count(), asking(other).count()) == (0, 1, 1)


@pytest.mark.parametrize(
    ("penalty", "reason"), [("muted", "muted you"), ("removed", "removed you"), ("", "barred")]
)
def test_no_one_muted_removed_or_banned_can_ask(penalty, reason):
    challenge, *_ = clubs_challenge()
    cy = Person("Cy")
    if penalty:
        Membership.objects.create(club=challenge.club, player=cy.player, **{penalty: True})
    else:
        operator.ban(player=cy.player, banned=True)
    with pytest.raises(Refusal, match=reason):
        entering.enter(challenge.token, player=cy.player, name="Cy")
    assert not asking(challenge)


@pytest.mark.parametrize(
    "befalls",
    [
        lambda player: operator.ban(player=player, banned=True),
        lambda player: players.delete(player=player),
        lambda player: player.memberships.update(removed=True),
    ],
    ids=["banned", "deleted", "removed"],
)
def test_the_host_is_no_longer_asked_about_someone_who_cannot_play(befalls):
    challenge, ann, _ = clubs_challenge()
    cy = ask(challenge)
    url, fields = form_on(get(ann, challenge), "Let in")
    befalls(cy.player)
    assert "asks to be let in" not in words(get(ann, challenge))
    assert (browser_of(ann).post(url, fields).status_code, challenge.tables.count()) == (302, 0)


def test_an_asker_who_logs_in_as_a_member_is_not_told_no():
    challenge, _, bob = clubs_challenge()
    cy = ask(challenge)
    log_in(cy, bob)
    assert REFUSED not in through_the_door(bob, challenge)
    assert (asking(challenge).count(), bob.enter(challenge).chips) == (0, 1000)


def test_an_asker_who_logs_in_as_another_stranger_is_still_asking():
    challenge, ann, _ = clubs_challenge()
    cy, account = ask(challenge), Person("Dee")
    log_in(cy, account)
    assert WAITING in words(get(account, challenge))
    press(ann, challenge, "Let in")
    assert entry_of(challenge, account.player.pk).name == "Cy"


@pytest.mark.parametrize(
    ("button", "reason"),
    [("Lock to newcomers", "locked this challenge"), ("Close challenge", "has closed")],
)
def test_a_lock_or_a_close_tells_those_asking_and_lets_none_in(button, reason):
    challenge, ann, _ = clubs_challenge()
    ann.enter(challenge)
    cy = ask(challenge)
    url, fields = form_on(get(ann, challenge), "Let in")
    press_twice(ann, challenge, button)
    browser_of(ann).post(url, fields)
    told = through_the_door(cy, challenge)
    assert (reason in told, REFUSED in told, challenge.tables.count()) == (True, False, 1)


def test_a_question_does_not_outlive_its_challenge():
    challenge, ann, _ = clubs_challenge()
    ask(challenge)
    press_twice(ann, challenge, "Close challenge")
    assert "asks to be let in" not in words(press(ann, challenge, "Rematch"))


def test_fifty_can_wait_at_once():
    challenge, ann, bob = clubs_challenge()
    strangers = Player.objects.bulk_create(Player(name="P") for _ in range(49))
    Membership.objects.bulk_create(
        Membership(club=challenge.club, player=one, asks_as="P") for one in strangers
    )
    cy, dee = ask(challenge), Person("Dee")
    assert entering.enter(challenge.token, player=cy.player, name="Cyril") is None
    assert "The limit is 50 people waiting" in words(press(dee, challenge, "Enter"))
    assert bob.enter(challenge).chips == 1000
    press(ann, challenge, "No")
    assert WAITING in words(press(dee, challenge, "Enter"))
