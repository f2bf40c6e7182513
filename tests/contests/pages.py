"""A challenge's pages and buttons, as a browser with no JavaScript has them."""

from tables.clubs import next_game
from tables.models import Setup

from ..cast import gather
from ..visitors import browser_of, form_on


def get(person, challenge, path="", **headers):
    return browser_of(person).get(challenge.get_absolute_url() + path, headers=headers)


def press(person, challenge, button, **typed):
    url, fields = form_on(get(person, challenge), button)
    return browser_of(person).post(url, fields | typed, follow=True)


def press_twice(person, challenge, button, **typed):
    """With no question first, and again as after a second tap."""
    url, fields = form_on(get(person, challenge), button)
    fields.pop("ask", None)
    return [browser_of(person).post(url, fields | typed, follow=True) for _ in range(2)][-1]


def clubs_challenge(names="Ann Bob"):
    """A club's next game, and then its members, who have yet to enter. The first is its host."""
    people = gather(names)
    setup = Setup(format="challenge", rounds=3)
    return people[0].call(next_game.bring_everyone, setup=setup), *people
