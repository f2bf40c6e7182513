"""A night with friends, from the link to the rematch."""

from playwright.sync_api import expect

from tables.clubs import next_game
from tables.models import Table

from ..cast import Person, all_bet, finish_review, gather, settle, start_match
from .driving import NO_NETWORK, PHONE, bet, button, field, press, shows, streaming

# Notes when each thing is first on the page, and how many of the dealer's cards showed then.
WATCH = """(things) => {
  window.first = {};
  new MutationObserver(() => {
    const landed = "#dealer .card:not(.card--waiting, .card--down)";
    const cards = document.querySelectorAll(landed).length;
    for (const thing of things)
      if (document.querySelector(thing)) first[thing] ??= { at: performance.now(), cards };
  }).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""

# Presses a button while cards are landing, and says whether the page then sent the press.
PRESS_IN_MID_DEAL = """(id) => {
  document.addEventListener("htmx:beforeRequest", () => (window.sent = true));
  new MutationObserver((_, watcher) => {
    if (!document.querySelector("#status[data-outdated]")) return;
    watcher.disconnect();
    document.getElementById(id).click();
    window.sentAtOnce = !!window.sent;
  }).observe(document.body, { subtree: true, attributes: true });
}"""

# Notes every wording that the last round's sums have while a card is on its way.
SUMS_IN_MID_DEAL = """() => {
  const parts = () => [...document.querySelectorAll(".prospect, #to-win")];
  window.sums = () => parts().map((part) => part.textContent).join();
  window.inMidDeal = new Set();
  new MutationObserver(() => {
    if (document.querySelector(".card--waiting")) inMidDeal.add(sums());
  }).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""


def play_to_the_end(deck, winner, loser):
    while not winner.table.closed:
        settle(deck, (winner, "win"), (loser, "lose"))


def test_two_friends_play_a_match_and_a_rematch_while_the_big_screen_follows(browsers, deck):
    (host,) = gather("Ann", format="match", rounds=3, seats=7, clock_seconds=120)
    ann = browsers.of(host)
    link = field(ann, "Invite link").input_value()
    television = browsers.open(f"{link}screen/")
    bob = browsers.open(link, **PHONE)
    field(bob, "Your name").fill("Bob")
    press(bob, "Sit down")
    shows(ann, "2 players are here")
    press(ann, "Start match")
    shows(bob, "Round 1 of 3", "#score")
    Table.objects.update(first_seat=1)

    deck("T T 9 9 7 9", "T T 9 8 8 9", "T T 9 8 8 9")
    for number, (first, second) in enumerate([(ann, bob), (bob, ann), (ann, bob)], 1):
        shows(second, f"{number} of 3", "#score")
        bet(first, 50)
        shows(television, "Has bet", ".seats")
        bet(second, 20)
        press(second, "Plan to stand")
        expect(button(second, "Plan to stand")).to_have_attribute("aria-pressed", "true")
        shows(television, "to play", "#caption")
        press(first, "Stand")

    for page in (ann, bob, television):
        expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
    for words in ("takes the lead", "Last round!", "Ann wins"):
        shows(bob, words, "#announcer")
    expect(television.locator("#room :is(a, button):visible")).to_have_text(["Sound"])

    press(ann, "Rematch")
    expect(button(ann, "Start match")).to_be_visible()
    expect(television).to_have_url(f"{ann.url}screen/")
    shows(television, "Not here yet", ".seats")
    shows(bob, "Your seat is waiting")  # by now the television has moved on, and he has not
    bob.get_by_role("link", name="Go to the next game").click()
    shows(ann, "2 players are here")


def test_the_big_screen_gives_the_podium_its_time(browsers, deck):
    ann, bob = start_match(clock_seconds=120)
    page = browsers.open(f"/t/{ann.token}/screen/", before=lambda page: page.clock.install())
    streaming(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    play_to_the_end(deck, ann, bob)
    onward = ann.call(next_game.play_next)
    for _ in range(1500):  # the page needs its timers to show the cards
        page.clock.run_for(1)
        if page.locator(".podium").count():
            break
    page.clock.run_for(4000)
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
    page.clock.resume()
    expect(page).to_have_url(f"/t/{onward.token}/screen/")


def test_the_titles_arrive_by_themselves_though_requests_for_them_fail(browsers, deck, monkeypatch):
    def fail_once(page):
        page.route("**/?story", lambda route: route.abort(), times=1)

    browsers.excuse(NO_NETWORK)
    ann, bob = start_match(rounds=1, clock_seconds=120)
    with monkeypatch.context() as patch:
        patch.setattr("tables.coach.services.grade_some", lambda wait: 0)
        play_to_the_end(deck, ann, bob)
        page = browsers.of(ann, before=fail_once)
        shows(page, "working out the titles", ".story")
        with page.expect_event("requestfailed", lambda request: request.url.endswith("?story")):
            fail_once(page)
    finish_review(ann)
    expect(page.locator(".titles")).to_be_visible()


def test_a_dealers_bust_and_the_podium_wait_for_the_last_card(browsers, deck, settings):
    ann, bob = start_match(clock_seconds=120)
    for _ in range(2):
        settle(deck, (ann, "win"), (bob, "lose"))
    deck("T T 6 9 9 4 5 T")
    all_bet(ann, bob)
    settings.PACE = 0.3
    page = browsers.of(bob, **PHONE)
    streaming(page)
    page.evaluate(WATCH, [".busted", "#moment span", ".podium"])
    ann.move("stand")
    bob.move("stand")
    expect(page.locator(".podium")).to_be_visible()
    first = page.evaluate("first")
    assert [moment["cards"] for moment in first.values()] == [4, 4, 4]
    assert first[".podium"]["at"] - first[".busted"]["at"] > 700


def test_the_last_rounds_sums_wait_for_the_card_that_changes_them(browsers, deck, settings):
    def seen_with(card):
        settings.PACE = 0
        ann, bob = start_match(clock_seconds=120)
        settle(deck, (ann, "win", 100), (bob, "push"))
        settle(deck, (ann, "push"), (bob, "push"))
        deck(f"T T 9 6 8 9 {card}")
        all_bet(ann, bob, amount=60)
        page = browsers.of(bob, **PHONE)
        streaming(page)
        page.evaluate(SUMS_IN_MID_DEAL)
        settings.PACE = 0.2
        ann.move("hit")
        shows(page, "Your turn")
        return page.evaluate("[[...inMidDeal], sums()]")

    (before_21, after_21), (before_bust, after_bust) = seen_with("5"), seen_with("K")
    assert before_21 == before_bust
    assert len(before_21) == 1
    assert ("even a win" in after_21, "even a win" in after_bust) == (True, False)


def test_half_is_one_tap_and_enter_still_places_what_was_typed(browsers, deck):
    ann, bob = start_match(clock_seconds=120)
    settle(deck, (ann, "lose", 100), (bob, "push"))
    settle(deck, (ann, "push"), (bob, "push"))
    page = browsers.of(ann)
    field(page, "Bet").fill("37")
    field(page, "Bet").press("Enter")
    press(page, "Take back 37")
    press(page, "Half 450")
    expect(button(page, "Take back 450")).to_be_visible()


def test_a_plan_can_be_made_while_a_friends_card_is_landing(browsers, deck, settings):
    ann, bob = start_match(clock_seconds=120)
    deck("T 2 9 6 3 9 T 4")
    all_bet(ann, bob)
    settings.PACE = 0.5
    page = browsers.of(bob, **PHONE)
    streaming(page)
    expect(button(page, "Plan to hit")).to_be_enabled()
    page.evaluate(PRESS_IN_MID_DEAL, "hit")
    ann.move("hit")  # and busts, so the turn arrives with that card
    shows(page, "Your turn: 9")
    assert page.evaluate("sentAtOnce")


def test_a_reaction_appears_at_the_senders_seat(browsers):
    ann, bob, _ = start_match("Ann Bob Cy", clock_seconds=120)
    hers, his = browsers.of(ann), browsers.of(bob, **PHONE)
    streaming(hers)
    hers.evaluate("""() => new MutationObserver(() => {
      const shout = document.querySelector(".shout");
      if (shout) window.shouted ??= [shout.textContent, shout.getBoundingClientRect().toJSON()];
    }).observe(document.body, { childList: true, subtree: true })""")
    press(his, "Standings and chat")
    press(his, "Good luck!")
    expect(his.locator("#panel")).to_be_hidden()
    words, box = hers.wait_for_function("() => window.shouted").json_value()
    seat = hers.get_by_role("group", name="Bob").bounding_box()
    assert words == "Good luck!"
    assert seat["x"] < box["x"] + box["width"] / 2 < seat["x"] + seat["width"]
    assert seat["y"] < box["top"] < seat["y"] + seat["height"]

    press(his, "Standings")
    expect(his.get_by_role("list", name="Standings by chips")).to_be_visible()


def test_a_match_can_be_finished_without_javascript(browsers, deck):
    ann, bob = gather(format="match", rounds=3, clock_seconds=120)
    page = browsers.of(bob, java_script_enabled=False, **PHONE)
    press(browsers.of(ann), "Start match")
    expect(button(page, "Place bet")).to_be_visible()
    play_to_the_end(deck, ann, bob)
    page.reload()
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
    press(page, "Rematch")
    shows(page, "here")


def test_a_level_that_the_host_has_chosen_outlasts_a_friends_arrival(browsers):
    (host,) = gather("Ann", format="match", seats=4)
    ann = browsers.of(host)
    streaming(ann)
    ann.locator(".seats").get_by_label("Level of the bot").select_option("Master")
    Person("Bob", host.token).sit()
    shows(ann, "2 players are here")
    press(ann, "Add a bot")
    shows(ann, "Ace Master", ".seats")
