"""A site may have a club for every visitor, so no step makes a query for each row."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F, Max, OuterRef, Q, Subquery

from tables.models.base import random_id
from tables.models.names import name_key

SHIPPED = {
    "Casino": "casino",
    "European": "european",
    "Single deck": "single_deck",
    "Classic": "classic",
    "Coins": "coins",
}
HOUSE_RULES = ", house rules"
COACHING = ("counting", "quizzed", "corrected", "counted_round", "told_round", "count_answer")


def rows(apps: Any, model: str) -> Any:
    return apps.get_model("tables", model).objects


def store(manager: Any, objects: Iterable[Any], *changed: str) -> None:
    """Add these rows, or write their `changed` fields, a batch at a time."""
    upsert = {"update_conflicts": True, "update_fields": changed, "unique_fields": ["id"]}
    remaining = iter(objects)
    while batch := list(islice(remaining, 500)):
        manager.bulk_create(batch, **upsert if changed else {})


def give_presets_keys(apps: Any, schema_editor: Any) -> None:
    """The site's own were the first five, whatever they are called now."""
    by_id = dict(enumerate(SHIPPED.values(), 1))
    for preset in rows(apps, "Preset").all():
        preset.key = by_id.get(preset.pk) or random_id()
        preset.save()


def game_called(apps: Any, stored: str) -> dict[str, Any]:
    keys = SHIPPED | dict(rows(apps, "Preset").values_list("name", "key"))
    name = stored if stored in keys else stored.removesuffix(HOUSE_RULES)
    return {"name": name, "preset": keys.get(name, ""), "house_rules": name != stored}


def name_the_games(apps: Any, schema_editor: Any) -> None:
    tables = rows(apps, "Table")
    for stored in sorted(set(tables.values_list("name", flat=True)), key=len):  # suffixed ones last
        tables.filter(name=stored).update(**game_called(apps, stored))
    own = tables.filter(play_now=True, closed_at=None)
    latest = own.filter(club__founder=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    owners = rows(apps, "Player").filter(pk__in=own.values("club__founder"))
    owners.update(own_table=Subquery(latest))


def mark_bots(apps: Any, schema_editor: Any) -> None:
    bots = rows(apps, "Bankroll").filter(player__bot=True)
    for label in set(bots.values_list("name", flat=True)):
        name = label.replace(" (bot)", "")  # "Ace (bot) (2)", if a person had taken its name
        bots.filter(name=label).update(name=name, name_key=f"{name_key(name)} (bot)", bot=True)


def mark_namesakes(apps: Any, schema_editor: Any) -> None:
    """A "Tom (1984)" was typed. A "Tom (2)" was numbered, if there is a Tom before him."""
    bankrolls = rows(apps, "Bankroll")
    suspects = bankrolls.filter(name__endswith=")")
    near = Q(table__in=suspects.values("table"))
    near |= Q(table__contest__in=suspects.values("table__contest"))
    taken = {
        (contest or -table, key)
        for people in (bankrolls, rows(apps, "Watcher"))
        for contest, table, key in people.filter(near).values_list(
            "table__contest", "table", "name_key"
        )
    }
    numbered = []
    for one in suspects.annotate(contest=F("table__contest")):
        if found := re.fullmatch(r"(.*) \(([2-9]|[1-9]\d{1,2})\)", one.name):
            name, one.namesake = found[1], int(found[2])
            before = name_key(name if one.namesake == 2 else f"{name} ({one.namesake - 1})")
            if one.bot or (one.contest or -one.table_id, before) in taken:
                numbered.append(one)
    store(bankrolls, numbered, "namesake")


def terms_of(game: Any) -> dict[str, Any]:
    same = ("level", "starting_chips", "min_bet", "max_bet", "quick")
    return {name: getattr(game, name) for name in same} | {
        "rules": game.stored_rules,
        "rounds": game.length,
    }


def terms_of_a_table(table: Any) -> dict[str, Any]:
    same = ("format", "name", "preset", "house_rules", "rebuys", "clock_seconds", "hints")
    seats = {"seats": table.seat_count}
    return terms_of(table) | seats | {name: getattr(table, name) for name in same}


def make_challenges(apps: Any, schema_editor: Any) -> None:
    contests, called = rows(apps, "Contest"), cache(partial(game_called, apps))
    challenges, clubs_seen = list(contests.select_related("old_result").order_by("pk")), {None}
    for challenge in challenges:
        alone = {"seats": 1, "rebuys": False, "clock_seconds": None, "hints": False}
        own = {"format": "challenge", "hours": challenge.hours}
        challenge.stored_terms = terms_of(challenge) | called(challenge.name) | alone | own
        challenge.started_at = challenge.created_at
        from_the_front_page = not challenge.after_id and challenge.club_id not in clubs_seen
        clubs_seen.add(challenge.club_id)
        challenge.friendly = from_the_front_page and not challenge.ended_at  # results stay
        keep_result(challenge, challenge.old_result)
    result = ("result_id", "rounds_played", "decided", "in_record")
    store(contests, challenges, "stored_terms", "started_at", "friendly", *result)


def make_matches(apps: Any, schema_editor: Any) -> None:
    Contest, tables = apps.get_model("tables", "Contest"), rows(apps, "Table")
    played_at = list(tables.filter(format="match").select_related("result").order_by("pk"))
    for table in played_at:
        table.contest = Contest(
            kind="match",
            club_id=table.club_id,
            stored_terms=terms_of_a_table(table),
            length=table.length,
            created_at=table.created_at,
            started_at=table.started_at,
            ended_at=table.closed_at,
            **dict.fromkeys(("starting_chips", "min_bet", "max_bet"), 0),  # about to be removed
        )
        keep_result(table.contest, table.result)
    store(Contest.objects, (table.contest for table in played_at))
    store(tables, played_at, "contest")


def keep_result(contest: Any, result: Any) -> None:
    if result:
        contest.result_id, contest.rounds_played = result.public_id, result.rounds
        contest.decided = contest.in_record = result.decided


def make_entrants(apps: Any, schema_editor: Any) -> None:
    Entrant = apps.get_model("tables", "Entrant")
    entered = rows(apps, "Bankroll").filter(Q(entered=True) | Q(table__format="challenge"))
    facts = entered.order_by("pk").values(
        bankroll_id=F("pk"),
        contest_id=F("table__contest"),
        counted=F("table__counted"),
        place=F("placing__place"),
        chips=F("placing__chips"),
    )
    store(Entrant.objects, (Entrant(**one) for one in facts.iterator()))
    Entrant.objects.filter(
        contest__kind="challenge",
        bankroll__rounds__lt=F("contest__length"),
        chips__gte=100 * F("contest__min_bet"),  # placed, and not out
    ).update(fate="unfinished")
    Entrant.objects.filter(bankroll__forfeited=True).update(fate="forfeited")


def last_tables(apps: Any) -> Any:
    """Of each club."""
    tables = rows(apps, "Table")
    last = tables.exclude(club=None).values("club").annotate(last=Max("pk")).values("last")
    return tables.filter(pk__in=last)


def make_memberships(apps: Any, schema_editor: Any) -> None:
    Membership = apps.get_model("tables", "Membership")
    members: dict[tuple[int, int], dict[str, Any]] = defaultdict(lambda: {"names": []})

    def note(club: int, player: int, name: str = "", **flags: Any) -> None:
        member = members[club, player]
        if name:
            member["names"] = [*(used for used in member["names"] if used != name), name][-10:]
        member.update((flag, value) for flag, value in flags.items() if value)

    founded = rows(apps, "Club").filter(founder__deleted=False)
    for club, founder, name in founded.values_list("pk", "founder", "founder_name").iterator():
        note(club, founder, name, admitted=True)

    # Each table passed its mutes and removals on to the next, so the last has them all.
    people = Q(player__bot=False, player__deleted=False)
    for model, more in (("Carryover", ["name"]), ("Bankroll", []), ("Watcher", ["seen_at"])):
        known = rows(apps, model).filter(people, table__in=last_tables(apps)).order_by("pk")
        for one in known.values("table__club", "player", "muted", "removed", *more).iterator():
            note(one.pop("table__club"), **one)

    # Those who only entered its challenges are in its record, but were never members.
    played = rows(apps, "Bankroll").filter(people).order_by("pk")
    for club, entered_in, player, label, number in played.values_list(
        "table__club", "table__contest__club", "player", "name", "namesake"
    ).iterator():
        if club or entered_in:
            note(
                club or entered_in, player, label.removesuffix(f" ({number})"), admitted=bool(club)
            )
    store(
        Membership.objects,
        (Membership(club_id=c, player_id=p, **member) for (c, p), member in members.items()),
    )
    # A table that closed made watchers of its players, to know who was still there.
    rows(apps, "Watcher").filter(bankroll__isnull=False, message=None).delete()


def list_replaced_links(apps: Any, schema_editor: Any) -> None:
    tables = rows(apps, "Table").filter(generation__lt=F("club__generation"))
    earlier = Q(after=None) | Q(after__generation__lt=F("club__generation"))
    challenges = rows(apps, "Contest").filter(earlier, kind="challenge", club__generation__gt=0)
    replaced = defaultdict(list)
    for games in (tables, challenges):
        for club, token in games.order_by("pk").values_list("club", "token"):
            replaced[club].append(token)
    clubs = list(rows(apps, "Club").filter(generation__gt=0))
    for club in clubs:
        club.replaced_links = replaced[club.pk]
    store(rows(apps, "Club"), clubs, "replaced_links")


def chosen_for_a_table(table: Any) -> dict[str, Any]:
    """A match's stakes were not chosen, so they are left out."""
    setup = terms_of_a_table(table)
    usual_hints = table.format == "table" and table.level == "easy"
    setup["hints"] = None if table.hints == usual_hints else table.hints
    imposed = ("min_bet", "max_bet", "rebuys") if table.format == "match" else ()
    return {name: value for name, value in setup.items() if name not in imposed}


def chosen_for_a_challenge(terms: dict[str, Any], presets: dict[str, Any]) -> dict[str, Any]:
    """Nor were a challenge's shuffles."""
    same = ("format", "name", "preset", "house_rules", "level", "quick", "rounds", "hours")
    rules = {key: value for key, value in terms["rules"].items() if key != "penetration"}
    if "penetration" in (usual := presets.get(terms["preset"], {})):
        rules["penetration"] = usual["penetration"]
    return {name: terms[name] for name in same} | {"rules": rules}


def keep_last_setups(apps: Any, schema_editor: Any) -> None:
    presets = dict(rows(apps, "Preset").values_list("key", "rules"))
    usual = rows(apps, "SiteLimits").values(clock_seconds=F("default_clock")).first() or {}
    setups, last = {}, {}
    for table in last_tables(apps).iterator():
        setups[table.club_id], last[table.club_id] = chosen_for_a_table(table), table.pk
    challenges = rows(apps, "Contest").filter(kind="challenge").exclude(club=None).order_by("pk")
    for club, after, terms in challenges.values_list("club", "after", "stored_terms").iterator():
        if after == last.get(club):
            setups[club] = setups.get(club, usual) | chosen_for_a_challenge(terms, presets)
    clubs = list(rows(apps, "Club").all())
    for club in clubs:
        club.last_setup = setups.get(club.pk, usual)
    store(rows(apps, "Club"), clubs, "last_setup")


def move_coaching(apps: Any, schema_editor: Any) -> None:
    """A device's seats all had the same switches."""
    Coaching, devices = apps.get_model("tables", "Coaching"), {}
    for seat in rows(apps, "Seat").values("table", "bankroll__player", *COACHING):
        device = seat.pop("table"), seat.pop("bankroll__player")
        if any(seat.values()):
            devices[device] = Coaching(table_id=device[0], player_id=device[1], **seat)
    store(Coaching.objects, devices.values())


def fold_usernames(apps: Any, schema_editor: Any) -> None:
    Username = apps.get_model("tables", "Username")
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", "username")
    store(Username.objects, (Username(user_id=pk, key=name.casefold()) for pk, name in users))


def move_permissions(apps: Any, schema_editor: Any) -> None:
    """Staff keep what they could do. Django has renamed the challenges' content type already."""
    types = apps.get_model("contenttypes", "ContentType").objects.filter(app_label="tables")
    permissions = apps.get_model("auth", "Permission").objects.filter(content_type__in=types)
    verbs = {f"{verb}_challenge": verb for verb in ("add", "change", "delete", "view")}
    verbs |= {"view_match": "view", "change_match": "view"}  # matches could only be looked at
    for old in list(permissions.filter(codename__in=verbs)):
        verb, contest = verbs[old.codename], types.get(model="contest")
        new, _made = permissions.get_or_create(
            content_type=contest,
            codename=f"{verb}_contest",
            defaults={"name": f"Can {verb} contest"},
        )
        new.group_set.add(*old.group_set.all())
        new.user_set.add(*old.user_set.all())
        old.delete()
    types.filter(model__in=["match", "result", "placing", "carryover"]).delete()


STEPS = (
    give_presets_keys,
    name_the_games,
    mark_bots,
    mark_namesakes,
    make_challenges,
    make_matches,
    make_entrants,
    make_memberships,
    list_replaced_links,
    keep_last_setups,
    move_coaching,
    fold_usernames,
    move_permissions,
)


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0019_contests_and_memberships"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [migrations.RunPython(step) for step in STEPS]
