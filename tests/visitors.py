import html
import re

from django.test import Client

from tables.accounts.selectors import COOKIE
from tables.accounts.site_cookies import marked

SPRITE = re.compile(r'<svg class="sprite".*?</svg>', re.S)  # most of any page's markup


def browser_of(person=None):
    client = Client()
    if person:
        client.cookies[marked(COOKIE)] = person.key
    return client


def act(person, action, **data):
    """Post as the table page does."""
    if "decision" not in data:
        data["decision"] = person.seat.decision
    url = f"/t/{person.token}/{action}/"
    return browser_of(person).post(url, data, headers={"HX-Request": "true"})


def form_on(page, button):
    """The address and fields that a browser would post for the button with these words."""
    for form in re.findall(r"<form.*?</form>", page.text, re.S):
        for tag, label in re.findall(r"(<button[^>]*>)(.*?)</button>", form, re.S):
            if text_of(label) == button:
                tags = [*re.findall(r'<input[^>]*type="(?:hidden|text)"[^>]*>', form), tag]
                named = [dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in tags]
                fields = {
                    a["name"]: html.unescape(a.get("value", "")) for a in named if "name" in a
                }
                action = re.search(r'action="([^"]*)"', form)
                return action[1] if action else page.request["PATH_INFO"], fields
    raise AssertionError(f"no {button!r} button in: {words(page)}")


def table_page(person):
    return browser_of(person).get(f"/t/{person.token}/")


def press(person, button, **typed):
    """Post one of the table page's forms, as htmx does."""
    url, fields = form_on(table_page(person), button)
    return browser_of(person).post(url, fields | typed, headers={"HX-Request": "true"})


def words(response):
    return text_of(response.text)


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def luck_and_skill(page):
    """A report's amounts: luck, mistakes, the rules, any side bets, and their sum."""
    fold = page.text.split("Was it luck or skill?")[1].split("</details>")[0]
    return re.findall(r">([−+]?[\d.,]+)</b>", fold)
