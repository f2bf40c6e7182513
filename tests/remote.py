"""A player who speaks only HTTP to a real server."""

import re

import httpx

from .servers import NO_AUTHORITIES, PATIENCE


def never_a_500(response):
    assert response.status_code != 500, f"{response.url} failed"


class Remote:
    def __init__(self, url, **headers):
        self.http = httpx.Client(
            base_url=url,
            timeout=PATIENCE,
            trust_env=False,
            verify=NO_AUTHORITIES,
            headers=headers,
            event_hooks={"response": [never_a_500]},
        )
        self.http.get("/")

    def post(self, path, **data):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "HX-Request": "true"}
        return self.http.post(path, data=data, headers=headers)

    def create(self, name="Ann", **setup):
        self.table = self.post("/", name=name, **setup).headers["location"]
        return self

    def join(self, table, name="Bob"):
        self.table = table
        self.act("sit", name=name)
        return self

    def act(self, action, **data):
        return self.post(f"{self.table}{action}/", **data)

    def look(self):
        return self.http.get(f"{self.table}poll/").text

    def bet(self, amount=10):
        return self.act("bet", bet=amount, decision=decision(self.look()))

    def take_my_turn(self):
        """Bet the least and stand, or come back from having timed out."""
        page = self.look()
        dock = controls(page)
        if 'id="bet"' in dock:
            self.act("bet", bet=10, decision=decision(page))
        elif "/move/" in dock:
            move = "decline" if "decline" in dock else "stand"
            self.act("move", move=move, decision=decision(page))
        elif 'id="back"' in dock:
            self.act("sit-out")

    def stream(self):
        return self.http.stream("GET", f"{self.table}stream/")


def controls(html):
    return re.search(r'<div id="controls".*?(?=<div id="|$)', html)[0]


def decision(html):
    found = re.search(r'name="decision" value="([^"]+)"', controls(html))
    return found and found[1]


def messages(stream):
    return (line for line in stream.iter_lines() if line.startswith("data: "))


def key_in(cookies):
    """Its cookie's name ends in the site's mark."""
    (key,) = (value for name, value in cookies.items() if name.startswith("blackjack_player_"))
    return key
