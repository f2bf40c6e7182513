import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Shoe
from tables.play.services import playing
from tables.play.viewer import Viewer
from tables.room.regions import regions
from tables.room.scene import scene

from ..cast import all_bet, gather, play_round
from ..visitors import act, browser_of, form_on, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.mark.parametrize(
    "typed",
    [" 1000 ", "$1000", "1,000", "1 000", "1000.00", "1000 €", "１０００", "١٠٠٠", "1000 chips"],
)
def test_a_bet_is_read_as_people_type_it(typed):
    ann, _ = gather(max_bet=1000)
    act(ann, "bet", bet=typed)
    assert ann.chips == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type an amount."),
        ("ten", "That is not a number."),
        ("1e2", "That is not a number."),
        ("50%", "Type a number of chips, not a percentage."),
        ("５０ ％", "Type a number of chips, not a percentage."),
        ("7.5", "Use whole chips, with no decimal point."),
        ("7,5", "Use whole chips, with no decimal point."),
        ("10.000", "Use whole chips, with no decimal point."),
        ("4", "That is below the minimum."),
        ("-10", "That is below the minimum."),
        ("501", "That is above the maximum."),
        ("1001", "You have only 1,000."),
        ("9" * 5000, "That is too long for an amount."),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_bet_gets_one_message_that_says_what_is_allowed(typed, cause):
    ann, _ = gather()
    alerts = re.findall(r'role="alert">(.*?)<', act(ann, "bet", bet=typed).text)
    assert alerts == [f"{cause} Bet a whole number from 5 to 500."]
    assert ann.chips == 1000


def test_nothing_sent_depends_on_the_hole_card(deck, clock, solved):
    def everything_sent(hole):
        deck(f"T 5 A 6 6 {hole} 2")
        ann, bob = gather()
        Shoe.objects.update(seed="0" * 64)
        all_bet(ann, bob)
        sent = []
        for person, move in [(ann, "insure"), (bob, "decline"), (ann, "hit"), (ann, "stand")]:
            sent.append(act(person, "move", move=move).text)
            for viewer in (ann, bob, None):
                sent += [
                    part.html
                    for part in regions(scene(ann.token), Viewer.of(viewer and viewer.player))
                ]
                for path in ("", "poll/", "history/"):
                    sent.append(browser_of(viewer).get(f"/t/{ann.token}/{path}").text)
            for path in ("hands.csv", "rounds.jsonl"):
                sent.append(browser_of(ann).get(f"/history/{path}").getvalue().decode())
        assert ann.table.in_play
        text = "".join(sent)
        for id_ in (ann.token, ann.table.public_id, ann.table.seal.commitment):
            text = text.replace(id_, "")
        ids = r'(name="(csrfmiddlewaretoken|decision|seat|once)" value|data-sig|data-who)="[^"]*"'
        numbered = r'id="(m|rename-|out-|mute-|remove-)\d+'
        return re.sub(f'{ids}|{numbered}|class="qr".*?</svg>|Casino {ann.row.code}', "", text)

    assert everything_sent("2h") == everything_sent("9d")


def test_another_persons_move_leaves_my_controls_alone():
    ann, bob, _ = gather("Ann Bob Cy")
    before = set(regions(scene(ann.token), Viewer.of(bob.player)))
    ann.bet()
    changed = {part.id for part in set(regions(scene(ann.token), Viewer.of(bob.player))) - before}
    assert changed == {"seat-1", "clock"}


def test_names_and_chat_stay_text():
    ann, _ = gather(["<b>Ann</b>", "李小龍"])
    act(ann, "say", text="<!--csrf--><script>\r\n\u202e")
    page = browser_of(ann).get(f"/t/{ann.token}/")
    assert "<b>Ann" not in page.text
    assert "&lt;!--csrf--&gt;&lt;script&gt;</span>" in page.text
    assert "李小龍" in page.text


def test_opening_a_link_changes_nothing():
    ann, _ = gather()
    with CaptureQueriesContext(connection) as queries:
        page = browser_of().get(f"/t/{ann.token}/")
    assert 'content="Ann has saved you a seat"' in page.text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_unknown_link_gets_a_helpful_404(client):
    for response in (client.get("/t/nope/"), client.post("/t/nope/sit/", {"name": "Ann"})):
        assert response.status_code == 404
        assert "ask your friend to send it again" in response.text


def test_leaving_shows_the_summary(deck):
    deck("A 9 K 9")
    (ann,) = gather("Ann")
    ann.bet(5)
    page = browser_of(ann).post(f"/t/{ann.token}/leave/", follow=True)
    figures = (
        "Rounds 1 Wins 1 Losses 0 Ties 0 Blackjacks 1 Starting chips 1,000 Final chips 1,007.50"
    )
    assert figures in words(page)


@pytest.mark.parametrize(
    ("public", "local", "link", "note"),
    [
        ("", [], "http://localhost", "Only this computer"),
        (
            "",
            ["http://127.0.0.1:8", "http://192.168.1.5:8"],
            "http://192.168.1.5:8",
            "same network",
        ),
        ("https://cards.example", ["http://192.168.1.5:8"], "https://cards.example", "Copy link"),
    ],
)
def test_the_invite_reaches_as_far_as_it_can(client, settings, public, local, link, note):
    settings.PUBLIC_URL, settings.LOCAL_URLS = public, local
    (ann,) = gather("Ann")
    page = client.get(f"/t/{ann.token}/", headers={"Host": "localhost"})
    assert f'value="{link}/t/{ann.token}/"' in page.text
    assert note in page.text


def test_without_javascript_leaving_asks_first_when_something_is_at_stake(deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    all_bet(ann, bob)
    asked = browser_of(ann).post(*form_on(table_page(ann), "Leave"))
    assert "Cards in play will stand as they are. Someone else will be the host." in words(asked)
    assert ann.seat.moves
    browser_of(ann).post(*form_on(asked, "Leave table"))
    bob.move("stand")
    assert browser_of(bob).post(*form_on(table_page(bob), "Leave")).url.endswith("/summary/")


def test_a_move_that_needs_more_chips_says_so(deck):
    deck("8 A 8 6")
    (ann,) = gather("Ann", starting_chips=12)
    ann.bet()
    page = words(table_page(ann))
    assert "Too few chips to double Too few chips to split" in page
    assert "too few chips for insurance" in page
    assert "6 decks" in page


def test_a_closed_tables_summary_promises_no_return():
    (ann,) = gather("Ann")
    act(ann, "close")
    page = words(browser_of(ann).get(f"/t/{ann.token}/summary/"))
    assert "This table has closed" in page
    assert "come back" not in page


def test_a_time_is_labelled_until_the_browser_has_given_its_zone(clock, client):
    (ann,) = gather("Ann")
    play_round(ann)
    url = ann.row.round.get_absolute_url()
    assert "1 Jun 2030, 20:00 UTC" in words(client.get(url))
    client.cookies["tz"] = "Asia/Tokyo"
    assert "2 Jun 2030, 05:00 Copy" in words(client.get(url))


def test_a_new_game_is_no_rebuy_and_starts_at_the_lowest_bet(deck):
    deck("T 9 7 9")
    (ann,) = gather("Ann", starting_chips=100, rebuys=False)
    ann.bet(100)
    ann.move("stand")
    ann.decide(playing.new_game)
    assert form_on(table_page(ann), "Place bet")[1]["bet"] == "5"
    for page in (table_page(ann), browser_of().get(f"/t/{ann.token}/history/")):
        assert "1 new game" in words(page)
        assert "rebuy" not in words(page)


def signatures(response):
    return dict(re.findall(r'id="([\w-]+)"[^>]* data-sig="([^"]+)"', response.text))


def test_a_reply_leaves_out_what_the_page_has_and_nothing_else(deck, clock, solved):
    deck("5 T 9 6 T 8 2 3")
    ann, bob = gather()
    all_bet(ann, bob)
    poll = f"/t/{ann.token}/poll/"
    page = signatures(browser_of(ann).get(poll))
    for move in ("hit", "hit", "stand"):
        reply = browser_of(ann).post(
            f"/t/{ann.token}/move/",
            {"decision": ann.seat.decision, "move": move},
            headers={"HX-Request": "true", "X-Shown": " ".join(page.values())},
        )
        whole = signatures(browser_of(ann).get(poll))
        changed = dict(whole.items() - page.items())
        assert signatures(reply) == changed
        assert 0 < len(changed) < len(whole) / 2
        page = whole
