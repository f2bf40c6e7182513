"""What the operator does in the admin reaches pages that are open."""

from playwright.sync_api import expect

from tables.models import Message
from tables.play.feed import FEED_LINES
from tables.play.services import operator

from ..accounts.test_passphrase import ask_for
from ..cast import gather
from .driving import PHONE, field, press, shows, streaming


def test_a_passphrase_set_while_someone_types_loses_nothing(browsers):
    browsers.excuse(r"\b403\b.*/(stream|poll|sit)/")
    (ann,) = gather("Ann")
    typing, idle = (browsers.open(f"/t/{ann.token}/", **PHONE) for _ in range(2))
    streaming(typing)
    field(typing, "Your name").fill("Bob")
    ask_for("soft seventeen")
    field(idle, "Passphrase").fill("Soft Seventeen ")
    press(idle, "Come in")
    streaming(idle)
    press(typing, "Sit down")
    expect(field(typing, "Passphrase")).to_be_focused()
    field(typing, "Passphrase").fill("soft seventeen")
    press(typing, "Come in")
    shows(typing, "Place bet")
    shows(idle, "Bob", "#room")


def test_a_removed_line_vanishes_and_the_older_one_that_appears_is_no_news(browsers):
    (ann,) = gather("Ann")
    texts = ["Long ago", *["Hello"] * (FEED_LINES - 1), "Rude"]
    Message.objects.bulk_create(
        Message(table=ann.row, bankroll=ann.bankroll, text=t) for t in texts
    )
    page = browsers.of(ann)
    streaming(page)
    shows(page, "Rude", "#feed")
    operator.remove_chat(ann.token, line_ids=[Message.objects.get(text="Rude").pk])
    shows(page, "Long ago", "#feed")
    expect(page.locator("#feed")).not_to_contain_text("Rude")
    expect(page.locator("#announcer")).not_to_contain_text("Long ago")
