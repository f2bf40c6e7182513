"""`make screenshots` runs this. It is not among the tests."""

import base64

from tables.services import chat

from ..cast import gather, play_round
from ..servers import ROOT
from .driving import PHONE, streaming


def test_draw_the_pictures(browsers, browser, deck, settings):
    settings.PUBLIC_URL = "https://cards.example"
    deck("T A 9 T 8 9 K 8 T T", "As 8d 6c Qh 6d Kh 8s 5h 4s Tc 3c Kd Th")
    people = _, _, maya, _ = gather("Sam Noor Maya Kenji")
    play_round(*people, amount=25)
    for person, amount in zip(people, (50, 25, 130, 10), strict=True):
        person.bet(amount)
    people[1].move("split", "double", "stand")
    people[3].call(chat.say, text="Eleven against a six. You know what to do.")
    shots = []
    for options in ({}, PHONE):
        page = browsers.of(maya, **options)
        streaming(page)
        shots.append(base64.b64encode(page.screenshot()).decode())

    def draw(html, width, height, path):
        sheet = browser.new_page(viewport={"width": width, "height": height})
        sheet.set_content(f'<body style="margin:0;background:#0c1412;display:flex">{html}')
        sheet.screenshot(path=ROOT / path)
        sheet.close()

    wide, tall = (f'<img src="data:image/png;base64,{shot}"' for shot in shots)
    frame = 'style="margin:20px;border:8px solid #33473f;border-radius:28px"'
    draw(f"{wide}>{tall} {frame}>", 1890, 900, "docs/table.png")
    felt = "flex:none;height:800px;margin:-30px 0 0 112px;clip-path:inset(5% 24% 18% 0)"
    draw(f'{wide} style="{felt}">', 1200, 630, "static/preview.png")
    icon = (ROOT / "static/favicon.svg").read_text()
    draw(f'<div style="width:144px;margin:18px">{icon}</div>', 180, 180, "static/touch-icon.png")
