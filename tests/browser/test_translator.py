"""A browser's "Translate this page" rewrites the page under our scripts."""

from playwright.sync_api import expect

from tables.models import Round
from tables.play.services import chat

from ..cast import all_bet, gather, play_round
from .driving import shows, streaming

# As Chrome's does: it sets the language, wraps each piece of text, and follows later changes.
TRANSLATOR = """() => {
  document.documentElement.lang = "it";
  window.neverReloaded = true;
  setInterval(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const spared = text.parentElement.closest("font, script, svg, [translate=no]");
      if (spared || !text.data.trim()) continue;
      const font = document.createElement("font");
      font.textContent = `~${text.data}`;
      text.replaceWith(font);
    }
  }, 20);
}"""


def test_a_translated_table_plays_on_and_repeats_nothing(browsers, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather(clock_seconds=None)
    page = browsers.of(ann)
    streaming(page)
    page.evaluate(TRANSLATOR)
    all_bet(ann, bob)
    shows(page, "~Your turn")
    page.click("#ask-hint")
    expect(page.locator("#stand.hinted")).to_have_text("~Stand")
    bob.call(chat.say, text="hello")
    shows(page, "hello", "#announcer")
    expect(page.locator("#announcer p", has_text="Your turn")).to_have_count(1)
    page.click("#stand")
    shows(page, "Waiting for")
    lines = [line.lstrip("~") for line in page.locator("#announcer p").all_text_contents()]
    told = [line for line in lines if "Waiting" not in line]
    assert len(set(told)) == len(told)
    assert page.evaluate("window.neverReloaded")


def test_a_translated_replay_steps(browsers, deck):
    deck("T 9 9 9")
    (ann,) = gather("Ann")
    play_round(ann)
    page = browsers.open(Round.objects.get().get_absolute_url(), key=ann.key)
    step = int(page.locator("#scene").get_attribute("data-step"))
    page.evaluate(TRANSLATOR)
    page.click("#forward font")
    expect(page.locator("#scene")).to_have_attribute("data-step", str(step + 1))
