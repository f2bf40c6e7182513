import pytest
from django.contrib import admin
from django.forms import model_to_dict

from tables.common.refusals import Refusal
from tables.models import (
    Contest,
    Message,
    Preset,
    Round,
    Shoe,
    SiteLimits,
    SiteProfile,
    Table,
    Transfer,
)
from tables.play.services import chat, operator, watching

from ..cast import (
    Person,
    all_bet,
    gather,
    play_out,
    play_round,
    settle,
    start_challenge,
    start_match,
)
from ..visitors import browser_of, table_page, words

pytestmark = pytest.mark.usefixtures("committed")


@pytest.fixture
def post(admin_client):
    return lambda path, **data: words(admin_client.post(f"/admin/tables/{path}", data, follow=True))


def site_limits(**changes):
    values = model_to_dict(SiteLimits.current()) | changes
    return {key: value for key, value in values.items() if value not in (None, False)}


def test_site_limits_are_in_force_at_once_and_spare_open_tables(post):
    (ann,) = gather("Ann")
    post("sitelimits/1/change/", **site_limits(max_seats=6, highest_bet=50, open_tables=1))
    assert browser_of().get("/").context["form"].fields["seats"].choices[-1] == (6, "6")
    assert ann.table.limits.max_bet == 500
    assert "the limit is 1" in words(browser_of(ann).post("/", {"name": "Ann"}))
    post("sitelimits/1/change/", **site_limits(new_tables=False))
    assert "turned off new tables" in words(browser_of().post("/", {"name": "Bob"}))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"lowest_bet": 60, "highest_bet": 50}, "is above the highest"),
        ({"lowest_bet": 60, "starting_chips": 50}, "no one could bet"),
        ({"default_clock": 500}, "between the shortest and the longest"),
        ({"max_seats": 8}, "less than or equal to 7"),
    ],
)
def test_limits_that_contradict_each_other_are_refused(post, changes, reason):
    assert reason in post("sitelimits/1/change/", **site_limits(**changes))


def test_presets_are_added_ordered_and_retired(admin_client, post):
    form = admin_client.get("/admin/tables/preset/add/").context["adminform"].form
    data = {field.name: field.value() or "" for field in form}
    data |= {"name": "Vegas", "blurb": "Six to five.", "position": 1, "natural_pays": "6:5"}
    assert "Surrender needs a hole card" in post("preset/add/", **data | {"hole_card": "false"})
    post("preset/add/", **data)
    Preset.objects.filter(name="Coins").update(retired=True)
    assert "Coins" not in browser_of().get("/").text
    browser_of().post("/", {"name": "Ann"})
    assert Table.objects.get().stored_rules == {"natural_pays": "6:5"}


def test_a_tables_limits_change_from_the_next_round(post, deck):
    deck("T T 9 9 9 9")
    ann, bob = gather()
    all_bet(ann, bob)
    url, limits = f"table/{ann.row.pk}/change/", {"min_bet": 20, "max_bet": 40, "seat_count": 2}
    assert "needs 2 seats" in post(url, **limits | {"seat_count": 1})
    SiteLimits.objects.update(max_seats=5)
    assert "at most 5 seats" in post(url, **limits | {"seat_count": 6})
    assert "above the highest" in post(url, **limits | {"min_bet": 50})
    post(url, **limits)
    ann.move("stand")
    bob.move("stand")
    assert (ann.chips, ann.table.free_positions) == (1010, ())
    assert "bets of 20 to 40" in ann.table.feed[0].words
    with pytest.raises(Refusal, match="from 20 to 40"):
        ann.bet(10)


def test_the_operator_bans_a_player_and_closes_a_table_with_its_round_settled(post, deck):
    deck("T T 9 9 7 9")
    ann, bob = gather()
    all_bet(ann, bob)
    post("player/", action="ban", _selected_action=bob.player.pk)
    assert "barred" in words(browser_of(bob).post(f"/t/{bob.token}/sit/", {"name": "Bob"}))
    post("table/", action="close", _selected_action=ann.row.pk)
    assert (ann.table.closed, ann.chips, bob.chips) == (True, 1010, 990)


def test_chat_is_read_and_removed_at_open_and_closed_tables(admin_client, post):
    (ann,), (bob,) = gather("Ann"), gather("Bob")
    cy = Person("Cy", ann.token)
    cy.call(watching.watch, name="Cy", queued=False)
    for person, text in ((ann, "Hello"), (cy, "<b>Rude</b>"), (bob, "Rude too")):
        person.call(chat.say, text=text)
    operator.close_table(bob.token)
    found = admin_client.get(
        "/admin/tables/message/", {"q": f"https://cards.example/t/{ann.token}/"}
    )
    assert [line.text for line in found.context["cl"].result_list] == ["<b>Rude</b>", "Hello"]
    assert "Cy <b>Rude</b>" in words(found)
    speaker = f"/admin/tables/player/?id={cy.player.pk}"
    assert speaker in found.text
    assert list(admin_client.get(speaker).context["cl"].result_list) == [cy.player]
    chosen = list(Message.objects.exclude(text="Hello").values_list("pk", flat=True))
    assert "Lines removed: 2." in post("message/", action="remove", _selected_action=chosen)
    assert [line.words for line in ann.table.feed] == ["Hello", "Ann sat down"]
    assert "Rude too" not in [line.text for line in bob.table.feed]


def test_an_adjustment_is_a_ledger_entry_with_a_reason(post):
    (ann,) = gather("Ann")
    adjust = {"action": "adjust", "_selected_action": ann.bankroll.pk, "apply": "1"}
    assert "This field is required" in post("bankroll/", amount="5", **adjust)
    assert "holds only 1,000" in post("bankroll/", amount="-1,001", reason="x", **adjust)
    post("bankroll/", amount="-250", reason="A slip", **adjust)
    entry = Transfer.objects.latest("pk")
    assert (ann.chips, entry.kind, entry.reason) == (750, "debit", "A slip (admin)")
    assert ann.player.sittings.get().final_chips == 75_000


def test_no_admin_page_shows_a_secret_or_deletes_a_record(admin_client, deck):
    deck("T 9 9 9", "T 9 9 4d")
    (ann,) = gather("Ann")
    play_round(ann)
    ann.bet()
    front = words(admin_client.get("/admin/"))
    assert "Open tables 1 Seated players 1 Rounds today 1 The house's net −10" in front
    seeds = [Shoe.objects.get().seed, start_challenge("Bob")[0].seed]
    SiteProfile(pk=1).save()
    for model in admin.site._registry:
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        rows = [f"{base}{pk}/" for pk in model.objects.values_list("pk", flat=True)]
        for url in [base, f"{base}?q=Ann", *(f"{row}change/" for row in rows)]:
            page = admin_client.get(url, follow=True)
            assert page.status_code == 200
            for secret in (*seeds, "4d&quot;", '"4d"', "four of diamonds"):
                assert secret not in page.text
        if model._meta.app_label == "tables" and model is not Preset:
            assert admin_client.post(f"{rows[0]}delete/", {"post": "yes"}).status_code == 403
        if model in (Round, Transfer):
            assert admin_client.post(f"{rows[0]}change/").status_code == 403


def test_the_operator_closes_a_challenge_and_never_sees_its_seed(admin_client, post):
    challenge, ann = start_challenge("Ann")
    play_out(ann)
    assert "is closed" in post("contest/", action="close", _selected_action=challenge.pk)
    assert Contest.objects.get().ended_at
    for path in ("", f"{challenge.pk}/change/"):
        page = admin_client.get(f"/admin/tables/contest/{path}")
        assert (str(challenge) in page.text, challenge.seed in page.text) == (True, False)
    entries = admin_client.get("/admin/tables/table/", {"contest": challenge.pk})
    assert entries.context["cl"].result_count == 1


@pytest.mark.parametrize("query", ["contest/?seed", "table/?contest__seed"])
def test_a_filter_cannot_spell_out_a_challenges_seed(admin_client, query):
    seed = start_challenge("Ann")[0].seed
    assert admin_client.get(f"/admin/tables/{query}__startswith={seed[0]}").status_code == 400


def test_the_admins_log_in_is_throttled(client, admin_user):
    for password in [*"wrong", "password"]:
        reply = client.post("/admin/login/", {"username": "admin", "password": password})
    assert reply.status_code == 429


@pytest.mark.parametrize("seated", [True, False])
def test_chips_added_after_a_game_over_are_counted_and_enough_of_them_undo_it(deck, seated):
    deck("T 9 7 9")
    (ann,) = gather("Ann", starting_chips=10, rebuys=False)
    play_round(ann)
    if not seated:
        ann.leave()
    operator.adjust(ann.token, bankroll_id=ann.bankroll.pk, amount=200, reason="x")
    assert (ann if seated else ann.sit()).seat.game_over.final_chips == 200
    operator.adjust(ann.token, bankroll_id=ann.bankroll.pk, amount=10_000, reason="x")
    assert (ann.seat.game_over, ann.seat.awaited) == (None, True)
    assert ann.player.sittings.get().final_chips == 10_200


def test_the_operator_is_warned_before_a_higher_lowest_bet_ends_a_game(post, deck):
    deck("T T 9 9 7 9")
    ann, bob = gather(starting_chips=50, rebuys=False)
    play_round(ann, bob)
    url, limits = f"table/{ann.row.pk}/change/", {"min_bet": 45, "max_bet": 50, "seat_count": 2}
    assert "would end the game for Bob, with" in post(url, **limits)
    assert not bob.seat.game_over
    post(url, **limits, end_games="on")
    assert bob.seat.game_over
    post(url, **limits | {"min_bet": 5})
    assert not bob.seat.game_over


def test_a_closed_tables_limits_stay(admin_client):
    (ann,) = gather("Ann")
    operator.close_table(ann.token)
    url, limits = (
        f"/admin/tables/table/{ann.row.pk}/change/",
        {"min_bet": 9, "max_bet": 50, "seat_count": 2},
    )
    assert 'name="min_bet"' not in admin_client.get(url).text
    assert admin_client.post(url, limits).status_code == 403
    with pytest.raises(Refusal, match="closed"):
        operator.change_limits(ann.token, **limits)


def test_contradictory_limits_never_name_a_constraint(post):
    url = f"table/{gather('Ann')[0].row.pk}/change/"
    for page in (
        post("sitelimits/1/change/", **site_limits(lowest_bet=60, highest_bet=50)),
        post(url, min_bet=60, max_bet=50, seat_count=2),
        post(url, min_bet=60, max_bet=50, seat_count="x"),
        post(url, min_bet=2000, max_bet=3000, seat_count=2),
    ):
        assert "Please correct" in page
        assert "onstraint" not in page


@pytest.mark.parametrize("model", ["table", "bankroll"])
def test_a_pasted_invite_is_found(admin_client, model):
    ann, _ = gather("Ann")[0], gather("Bob")
    link = f" https://cards.example/t/{ann.token}/?from=chat"
    assert admin_client.get(f"/admin/tables/{model}/", {"q": link}).context["cl"].result_count == 1


@pytest.mark.parametrize(
    "query",
    [
        "tables/transfer/?bankroll=",
        "tables/round/?table=",
        "tables/bankroll/?player=-",
        "auth/user/?groups__id__exact=",
    ],
)
def test_a_number_too_long_for_the_database_is_named(admin_client, post, query):
    assert "No record can have" in words(admin_client.get(f"/admin/{query}{'9' * 40}", follow=True))
    assert "No record can have" in post("player/", action="ban", _selected_action="9" * 40)


def test_added_chips_undo_a_game_over_during_someone_elses_round(deck):
    deck("T T 9 9 7 9", "T 9 9 9")
    ann, bob = gather(starting_chips=10, rebuys=False)
    play_round(ann, bob)
    ann.bet()
    operator.adjust(ann.token, bankroll_id=bob.bankroll.pk, amount=5000, reason="x")
    assert (bob.seat.game_over, bob.seat.view.state) == (None, "Next round")


def test_a_date_before_the_calendar_is_named(admin_client):
    query = {"settled_at__gte": "0001-01-01 00:00:00+14:00"}
    assert admin_client.get("/admin/tables/round/", query, follow=True).status_code == 200


def test_the_rounds_of_a_challenge_are_listed_only_once_it_has_ended(admin_client, post, deck):
    ann, bob = start_match()
    settle(deck, (ann, "win"), (bob, "lose"))
    challenge, cy = start_challenge("Cy")
    play_out(cy)
    assert admin_client.get("/admin/tables/round/").context["cl"].result_count == 1
    post("contest/", action="close", _selected_action=challenge.pk)
    assert admin_client.get("/admin/tables/round/").context["cl"].result_count == 4


def test_contests_are_listed_with_their_winners_and_a_match_is_closed(admin_client, post, deck):
    ann, bob = start_match(title="Fridays")
    start_challenge("Cy")
    for _ in range(2):
        settle(deck, (ann, "lose"), (bob, "win"))
    match = ann.row.contest
    for _ in range(2):  # a second press changes nothing
        assert f"{match} is closed" in post("contest/", action="close", _selected_action=match.pk)
    assert (ann.table.closed, Contest.objects.filter(ended_at=None).count()) == (True, 1)
    assert admin_client.get("/admin/tables/contest/").context["cl"].result_count == 2
    for query in ({"q": "Bob"}, {"q": f"https://cards.example/t/{ann.token}/"}, {"kind": "match"}):
        found = admin_client.get("/admin/tables/contest/", query)
        assert list(found.context["cl"].result_list) == [match]
        assert f"{match} Fridays - 3 Bob" in words(found)
    page = words(admin_client.get(f"/admin/tables/contest/{match.pk}/change/"))
    assert "1. Bob: 1,020 2. Ann: 980" in page


def test_a_renamed_preset_keeps_its_key_and_coins_its_personal_best(admin_client, post, deck):
    coins = Preset.objects.get(key="coins")
    url = f"preset/{coins.pk}/change/"
    form = admin_client.get(f"/admin/tables/{url}").context["adminform"].form
    post(url, **{field.name: field.value() or "" for field in form} | {"name": "Pennies"})
    assert Preset.objects.get(key="coins").name == "Pennies"
    deck(*["T 9 7 9"] * 5)
    ann = Person("Ann")
    ann.token = browser_of(ann).post("/", {"name": "Ann", "preset": coins.pk}).url.split("/")[2]
    for _ in range(5):
        play_round(ann)
    assert (ann.table.name, ann.table.preset) == ("Pennies", "coins")
    assert "Your best is 5 rounds." in words(browser_of(ann).get("/"))
    assert 'hx-get="/best/"' in table_page(ann).text
