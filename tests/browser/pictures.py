"""`make screenshots` runs this. It is not among the tests."""

import base64

from tables.play.services import chat

from ..cast import settle, start_match
from ..servers import ROOT
from .driving import PHONE, streaming


def test_draw_the_pictures(browsers, browser, deck, settings):
    settings.PUBLIC_URL = "https://cards.example"
    names = "Sam Noor Kenji Maya Priya Tomás Olu"
    people = start_match(names, rounds=10, title="Friday club", clock_seconds=30)
    _, noor, kenji, maya, priya, *_ = people
    for round_ in range(7):
        fates = ("win", "lose", "push", "win", "lose")
        settle(
            deck,
            *((who, fates[(n + round_) % 5], 20 + 10 * n) for n, who in enumerate(people)),
        )
    deck("As 9d Tc 6c Qh 7s 4d 6d Kh 4h 8s 5h 9c 7h Ah Th 7c")
    for person, amount in zip(people, (150, 75, 200, 130, 50, 300, 25), strict=True):
        person.bet(amount)
    noor.move("hit", "stand")
    kenji.move("stand")
    kenji.call(chat.say, text="Eleven against a six. You know what to do.")
    pages, shots = [browsers.of(maya, **options) for options in ({}, PHONE)], []
    for page in pages:
        streaming(page)
        priya.call(chat.say, text="Good luck!")
        page.locator(".shout").wait_for()
        shots.append(base64.b64encode(page.screenshot(animations="disabled")).decode())

    def draw(html, width, height, path):
        sheet = browser.new_page(viewport={"width": width, "height": height})
        body = "margin:0;background:#0c1412;display:flex;align-items:start"
        sheet.set_content(f'<body style="{body}">{html}')
        sheet.screenshot(path=ROOT / path)
        sheet.close()

    wide, tall = (f'<img src="data:image/png;base64,{shot}"' for shot in shots)
    frame = 'style="margin:110px 20px;border:8px solid #33473f;border-radius:28px"'
    draw(f"{wide}>{tall} {frame}>", 1890, 900, "docs/table.png")
    felt = "flex:none;height:800px;margin:-55px 0 0 112px;clip-path:inset(10.5% 24% 18% 0)"
    draw(f'{wide} style="{felt}">', 1200, 630, "static/preview.png")
    icon = (ROOT / "static/favicon.svg").read_text()
    draw(f'<div style="width:144px;margin:18px">{icon}</div>', 180, 180, "static/touch-icon.png")
    for size in (192, 512):  # with room round it, since a phone may cut the icon to any shape
        inset = f'<div style="width:{size * 0.7}px;margin:{size * 0.15}px">{icon}</div>'
        draw(inset, size, size, f"static/icon-{size}.png")
