import html
import re

from django.test import Client

from tables.selectors.players import COOKIE


def browser_of(person=None):
    client = Client()
    if person:
        client.cookies[COOKIE] = person.key
    return client


def act(person, action, **data):
    """Post as the table page does."""
    if "decision" not in data:
        data["decision"] = person.seat.decision
    url = f"/t/{person.token}/{action}/"
    return browser_of(person).post(url, data, headers={"HX-Request": "true"})


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
