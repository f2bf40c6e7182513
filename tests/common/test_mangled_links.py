"""Links as they arrive from a chat, a mail or a piece of paper."""

import logging
from urllib.parse import quote

import pytest

from blackjack_site.logs import Redacting
from tables.models import SiteLimits

from ..cast import gather, play_round, start_challenge
from ..visitors import browser_of, words

pytestmark = pytest.mark.usefixtures("db")

STUCK = [*")!.,_-*>'?#。）」؟।…😀\u200b", ").", "**", "...", "/", "，快来玩", " see you", "'s"]


def arrives_at(path):
    reply = browser_of().get(quote(path), follow=True)
    return reply.status_code, reply.request["PATH_INFO"]


def test_an_invite_opens_whatever_is_stuck_to_it():
    link = f"/t/{gather('Ann')[0].token}/"
    for stuck in STUCK:
        assert arrives_at(link + stuck) == (200, link), stuck
        assert arrives_at(link[:-1] + stuck) == (200, link), stuck
    assert arrives_at(f"{link[:12]}\u00ad{link[12:]}") == (200, link)


def test_every_kind_of_shared_link_opens_in_capitals_or_in_brackets():
    ann, cy = gather("Ann Cy")
    play_round(ann, cy)
    challenge, _ = start_challenge("Bob")
    table, contest = f"/t/{ann.token}/", challenge.get_absolute_url()
    challenge.result_id = "abcdefgh"
    challenge.save()
    carry = browser_of(ann).post("/carry/").context["link"].url.removeprefix("http://testserver")
    links = [table, f"{table}screen/", f"{table}club/", contest, f"{contest}screen/", carry]
    links += [ann.row.round.get_absolute_url(), "/daily/", "/"]
    for link in links:
        expected = arrives_at(link)
        assert expected[0] == 200, link
        for pasted in (link.upper(), link[:3] + link[3:].upper(), f"{link})", f"{link.upper()}!"):
            assert arrives_at(pasted) == expected, pasted
    link = challenge.result_url
    assert browser_of().get(link.upper())["Location"] == link


def test_what_follows_the_question_mark_is_kept():
    assert browser_of().get("/STRATEGY/?level=hard")["Location"] == "/strategy/?level=hard"


@pytest.mark.parametrize("path", ["/nothing/)", "/日本", "/.env", "/%2Felsewhere.test/)"])
def test_a_link_to_nothing_is_still_not_found(path):
    assert browser_of().get(path).status_code == 404


def test_a_wrong_invite_still_says_so():
    assert "no table at this link" in words(browser_of().get("/T/NOPE/)", follow=True))


def test_the_passphrase_is_asked_whether_or_not_the_table_exists():
    (ann,) = gather("Ann")
    SiteLimits.current().save()
    SiteLimits.objects.update(passphrase="open sesame")
    for token in (ann.token, "nope"):
        page = browser_of().get(f"/T/{token.upper()}/)", follow=True)
        assert page.redirect_chain[-1] == (f"/t/{token}/", 302)
        assert 'name="passphrase"' in page.text


def test_a_link_in_capitals_is_kept_out_of_the_log():
    record = logging.makeLogRecord(
        {"name": "tables", "msg": "/T/SECRET/) /CARRY/SECRET! /C/SECRET"}
    )
    assert "SECRET" not in Redacting().format(record)


def test_the_admin_finds_a_table_by_such_a_link(admin_client):
    (ann,) = gather("Ann")
    found = admin_client.get(
        "/admin/tables/table/", {"q": f"(CARDS.EXAMPLE/T/{ann.token.upper()})"}
    )
    assert list(found.context["cl"].result_list) == [ann.row]
