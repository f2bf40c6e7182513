"""Pages away from the table."""

from ..cast import gather
from .driving import shows, unfold


def test_a_replay_steps_by_button_and_key(browsers, deck):
    deck("Th 9s 4d 9h 5c")
    (ann,) = gather("Ann")
    ann.bet()
    ann.move("hit", "stand")
    page = browsers.open(ann.row.round.get_absolute_url())
    page.get_by_role("link", name="Forward").click()
    shows(page, "Ann draws the five of clubs: 19", "#told")
    page.keyboard.press("End")
    shows(page, "Win +10", "#scene")
    page.keyboard.press("ArrowLeft")
    shows(page, "The dealer turns", "#told")


def test_the_house_edge_follows_the_form_and_the_trainer_answers(browsers):
    page = browsers.open()
    shows(page, "House edge 0.33%", "#edge")
    unfold(page, "Options", "House rules")
    page.get_by_label("Dealer hits soft 17", exact=True).select_option("Yes")
    shows(page, "House edge 0.53%", "#edge")
    page.goto("/trainer/")
    page.keyboard.press("s")
    shows(page, "of 1 right", "#drill")
