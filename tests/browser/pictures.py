"""Draws the manual's pictures, the link preview and the icons. `make screenshots` runs this. It is
not among the tests."""

import base64
from random import Random

import pytest
from PIL import Image

from tables.contests.tournaments import draw as tournament_draw
from tables.play.services import chat

from ..cast import finish_review, settle, start_match
from ..contests.tournaments import Night
from ..servers import ROOT
from .driving import PHONE, at_rest, button, shows, streaming

FRIENDS = "Sam Noor Kenji Maya Priya Tomás Olu"
CROWD = f"{FRIENDS} Ada Ben Chloe Dev Elif Finn Grace Hugo Ines Jonas Lena Mei Nico Rosa"
LAPTOP = {"viewport": {"width": 1440, "height": 926}}
PHONE_FRAME = "border:8px solid #33473f;border-radius:28px"
GOLD = "#f5c451"
LABELS = {  # for each side of the phone: what a label points at, and what it says
    "left": {
        "#score": "The round, the highest bet and your place",
        "#dealer": "The dealer's cards",
        ".seat:has-text('Sam')": "Each rival's cards, total, bet and chips",
        ".seat:has-text('Maya')": "Your bet, your chips and your hand",
        "#dock button:has-text('Hit')": "Your moves",
    },
    "right": {
        "#open-menu": "Chat, help, the menu and Leave",
        ".score-bar > .tool": "Standings and win chances",
        "#shoe": "The cards left in the shoe",
        "#clock": "Seconds left for your turn",
    },
}


@pytest.fixture(autouse=True)
def _public_address(settings):
    settings.PUBLIC_URL = "https://cards.example"


@pytest.fixture
def draw(browser):
    def lay_out(html, width, height, path):
        sheet = browser.new_page(viewport={"width": width, "height": height})
        body = "margin:0;background:#0c1412;display:flex;align-items:start"
        sheet.set_content(f'<body style="{body}">{html}')
        save(sheet, path)
        sheet.close()

    return lay_out


def save(page, path):
    page.screenshot(path=ROOT / path, animations="disabled")
    if path.startswith("docs/"):  # 256 colours make a far smaller file
        picture = Image.open(ROOT / path).convert("RGB")
        palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1000)
        picture.quantize(palette=palette).save(ROOT / path, optimize=True)  # dithered


def image(shot, style=""):
    return f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}" style="{style}">'


def labels(phone, margin):
    """Each is level with what it names, in the margin beside the phone."""
    for side, labelled in LABELS.items():
        for selector, words in labelled.items():
            box = phone.locator(selector).bounding_box()
            place = f"position:absolute;{side}:0;top:{box['y'] + box['height'] / 2 + 28}px"
            row = "row" if side == "left" else "row-reverse"
            yield f"""
                <div style="{place};width:{margin + 10}px;height:0;display:flex;gap:10px;
                    flex-direction:{row};align-items:center;justify-content:flex-end;
                    font:16px sans-serif;color:{GOLD};white-space:nowrap">
                  {words}<i style="width:32px;border-top:2px solid"></i>
                </div>"""


def play(deck, people, nets):
    results = zip(people, nets, strict=True)
    settle(deck, *((who, "win" if net > 0 else "lose", abs(net)) for who, net in results))


def test_the_table(browsers, deck, draw):
    people = start_match(FRIENDS, rounds=10, title="Friday club", clock_seconds=30, chances=True)
    _, noor, kenji, maya, priya, *_ = people
    luck = Random(4)
    for _ in range(7):
        play(deck, people, [luck.randrange(-90, 100, 20) for _ in people])
    deck("As 9d Tc 6c Qh 7s 4d 6d Kh 4h 8s 5h 9c 7h Ah Th 7c")
    for person, amount in zip(people, (150, 75, 200, 130, 50, 300, 25), strict=True):
        person.bet(amount)
    noor.move("hit", "stand")
    kenji.move("stand")
    kenji.call(chat.say, text="Eleven against a six. You know what to do.")
    priya.call(chat.say, text="Good luck!")
    _, phone = pages = [browsers.of(maya, **options) for options in (LAPTOP, PHONE)]
    for page in pages:
        streaming(page)
        shows(page, "%", "#standings")
        at_rest(page)
    wide, tall = (page.screenshot(animations="disabled") for page in pages)

    beside = image(tall, f"margin:110px 20px;{PHONE_FRAME}")
    draw(image(wide) + beside, 1890, 926, "docs/table.png")
    margin = 370
    between_labels = image(tall, f"margin:20px {margin}px;{PHONE_FRAME}")
    draw(between_labels + "".join(labels(phone, margin)), 406 + 2 * margin, 720, "docs/phone.png")
    felt = "flex:none;height:800px;margin:-55px 0 0 112px;clip-path:inset(10.5% 24% 18% 0)"
    draw(image(wide, felt), 1200, 630, "static/preview.png")


def test_the_review(browsers, deck):
    """Maya leads, falls behind, and then hits when only a double could win."""
    sam, noor, maya = people = start_match("Sam Noor Maya", rounds=5)
    for nets in ((-10, 50, 100), (100, -30, 10), (250, 60, -150), (100, -200, -10)):
        play(deck, people, nets)
    deck("9h Ks Tc 8d Jh 3d 9s Qh 9c")  # the first seat has moved on to Noor
    for person, amount in ((sam, 50), (noor, 100), (maya, 400)):
        person.bet(amount)
    noor.move("stand")
    maya.move("hit")
    sam.move("stand")
    finish_review(maya)
    page = browsers.open(maya.row.review_url, key=maya.key, viewport={"width": 1200, "height": 666})
    shows(page, "What to do next time", "main")
    save(page, "docs/review.png")


def test_the_tournament(browsers, deck, monkeypatch):
    monkeypatch.setattr(tournament_draw.secrets, "SystemRandom", lambda: Random(1))
    night, luck = Night(called=CROWD.split(), rounds=10).start(), Random(1)
    for heat, rounds in zip(night.heats, (6, 5, 7), strict=True):
        for _ in range(rounds):
            night.play(deck, heat, *(luck.randrange(-100, 101, 10) for _ in night.at(heat)))
    television = browsers.open(f"{night.url}screen/", viewport={"width": 1280, "height": 720})
    shows(television, "The heats", "#race")
    button(television, "Keep this screen on").evaluate("(asking) => asking.remove()")
    save(television, "docs/tournament.png")


def test_the_icons(draw):
    icon = (ROOT / "static/favicon.svg").read_text()
    draw(f'<div style="width:144px;margin:18px">{icon}</div>', 180, 180, "static/touch-icon.png")
    for size in (192, 512):  # with room round it, since a phone may cut the icon to any shape
        inset = f'<div style="width:{size * 0.7}px;margin:{size * 0.15}px">{icon}</div>'
        draw(inset, size, size, f"static/icon-{size}.png")
