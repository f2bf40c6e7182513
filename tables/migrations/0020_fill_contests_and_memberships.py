import re
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Q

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


def give_presets_keys(apps: Any, schema_editor: Any) -> None:
    """The site's own were the first five, whatever they are called now."""
    by_id = dict(enumerate(SHIPPED.values(), 1))
    for preset in rows(apps, "Preset").all():
        preset.key = by_id.get(preset.pk) or random_id()
        preset.save()


def game_called(apps: Any, stored: str) -> dict[str, Any]:
    name = stored.removesuffix(HOUSE_RULES)
    preset = rows(apps, "Preset").filter(name=name).first()
    key = preset.key if preset else SHIPPED.get(name, "")
    return {"name": name, "preset": key, "house_rules": name != stored}


def name_the_games(apps: Any, schema_editor: Any) -> None:
    tables = rows(apps, "Table")
    for stored in sorted(set(tables.values_list("name", flat=True)), key=len):  # suffixed ones last
        tables.filter(name=stored).update(**game_called(apps, stored))
    for table in tables.filter(play_now=True, closed_at=None).order_by("pk"):
        rows(apps, "Player").filter(pk=table.club.founder_id).update(own_table=table)


def mark_bots_and_namesakes(apps: Any, schema_editor: Any) -> None:
    bankrolls = rows(apps, "Bankroll")
    bots = bankrolls.filter(player__bot=True)
    for label in set(bots.values_list("name", flat=True)):
        bots.filter(name=label).update(name=label.removesuffix(" (bot)"), bot=True)
    for one in list(bankrolls.filter(name__endswith=")")):
        if not (found := re.fullmatch(r"(.*) \(([2-9]|[1-9]\d{1,2})\)", one.name)):
            continue
        # "Tom (1984)" was typed. "Tom (2)" was numbered, if there is a Tom before him.
        name, number = found[1], int(found[2])
        before = name_key(name if number == 2 else f"{name} ({number - 1})")
        rivals = Q(table=one.table_id) | Q(table__contest=one.table.contest_id or 0)
        if bankrolls.filter(rivals, name_key=before).exists():
            bankrolls.filter(pk=one.pk).update(namesake=number)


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


def make_contests(apps: Any, schema_editor: Any) -> None:
    contests = rows(apps, "Contest")
    for challenge in list(contests.all()):
        alone = {"seats": 1, "rebuys": False, "clock_seconds": None, "hints": False}
        own = {"format": "challenge", "hours": challenge.hours}
        challenge.stored_terms = (
            terms_of(challenge) | game_called(apps, challenge.name) | alone | own
        )
        challenge.started_at = challenge.created_at
        first_game = not contests.filter(club=challenge.club_id, pk__lt=challenge.pk).exists()
        from_the_front_page = challenge.club_id and not challenge.after_id and first_game
        challenge.friendly = bool(from_the_front_page and not challenge.ended_at)
        keep_result(apps, challenge, challenge.old_result, Q(table__contest=challenge))
    for table in list(rows(apps, "Table").filter(format="match").order_by("pk")):
        match = contests.create(
            kind="match",
            club_id=table.club_id,
            stored_terms=terms_of_a_table(table),
            length=table.length,
            created_at=table.created_at,
            started_at=table.started_at,
            ended_at=table.closed_at,
            **dict.fromkeys(("starting_chips", "min_bet", "max_bet"), 0),  # about to be removed
        )
        rows(apps, "Table").filter(pk=table.pk).update(contest=match)
        keep_result(apps, match, table.result, Q(table=table, entered=True))


def keep_result(apps: Any, contest: Any, result: Any, entered: Q) -> None:
    placings = {row.bankroll_id: row for row in result.placings.all()} if result else {}
    if result:
        contest.result_id, contest.ended_at = result.public_id, result.ended_at
        contest.rounds_played = result.rounds
        contest.decided = contest.in_record = result.decided
    contest.save()
    Entrant, entrants = apps.get_model("tables", "Entrant"), []
    for one in rows(apps, "Bankroll").filter(entered).select_related("table").order_by("pk"):
        entrant = Entrant(contest=contest, bankroll=one, counted=one.table.counted)
        if placing := placings.get(one.pk):
            entrant.place, entrant.chips = placing.place, placing.chips
            stopped = one.rounds < contest.length and one.balance >= 100 * one.table.min_bet
            entrant.fate = "unfinished" if stopped and contest.kind == "challenge" else ""
        entrant.fate = "forfeited" if one.forfeited else entrant.fate
        entrants.append(entrant)
    Entrant.objects.bulk_create(entrants, batch_size=500)


def last_setup(apps: Any, club: Any, table: Any) -> dict[str, Any]:
    """A contest's stakes and a challenge's shuffles were not chosen, so they are left out."""
    challenge = club.contests.filter(kind="challenge").order_by("pk").last()
    site = rows(apps, "SiteLimits").first()
    setup = {"clock_seconds": site.default_clock} if site else {}
    if table:
        setup = terms_of_a_table(table)
        usual_hints = table.format == "table" and table.level == "easy"
        setup["hints"] = None if table.hints == usual_hints else table.hints
        if table.format == "match":
            setup = {k: v for k, v in setup.items() if k not in ("min_bet", "max_bet", "rebuys")}
    if challenge and (not table or challenge.after_id == table.pk):
        terms = challenge.stored_terms
        same = ("format", "name", "preset", "house_rules", "level", "quick", "rounds", "hours")
        preset = rows(apps, "Preset").filter(key=terms["preset"]).first()
        rules = {key: value for key, value in terms["rules"].items() if key != "penetration"}
        if preset and "penetration" in preset.rules:
            rules["penetration"] = preset.rules["penetration"]
        setup |= {name: terms[name] for name in same} | {"rules": rules}
    return setup


def make_memberships(apps: Any, schema_editor: Any) -> None:
    Membership = apps.get_model("tables", "Membership")
    for club in list(rows(apps, "Club").all()):
        members = {club.founder_id: Membership(admitted=True, names=[])}
        sat = rows(apps, "Bankroll").filter(table__club=club, bot=False, player__deleted=False)
        for one in sat.order_by("pk"):
            member = members.setdefault(one.player_id, Membership(admitted=True, names=[]))
            name = one.name.removesuffix(f" ({one.namesake})")
            member.names = [*(used for used in member.names if used != name), name][-10:]
        # Those who entered its challenges are in its record, but were never members.
        entered = rows(apps, "Entrant").filter(contest__club=club, bankroll__bot=False)
        for player_id in entered.values_list("bankroll__player", flat=True):
            members.setdefault(player_id, Membership(names=[]))
        # Each table passed its mutes and removals on to the next, so the last has them all.
        last = club.tables.order_by("pk").last()
        for known in (last.bankrolls, last.carryovers, last.watchers) if last else ():
            for row in known.filter(player__bot=False):
                member = members.setdefault(row.player_id, Membership(names=[]))
                member.muted, member.removed = (
                    member.muted or row.muted,
                    member.removed or row.removed,
                )
                member.seen_at = member.seen_at if getattr(row, "away", True) else row.seen_at
        for player_id, member in members.items():
            member.club, member.player_id = club, player_id
        Membership.objects.bulk_create(members.values(), batch_size=500)
        old_tables = club.tables.filter(generation__lt=club.generation)
        old_challenges = club.contests.filter(kind="challenge").exclude(
            after__generation=club.generation
        )
        replaced = [*old_tables, *(old_challenges if club.generation else ())]
        club.replaced_links = [game.token for game in replaced]
        club.last_setup = last_setup(apps, club, last)
        club.save()


def move_coaching(apps: Any, schema_editor: Any) -> None:
    for seat in rows(apps, "Seat").filter(table__hints=True, bankroll__bot=False):
        switches = {name: getattr(seat, name) for name in COACHING}
        if any(switches.values()):
            device = {"table_id": seat.table_id, "player_id": seat.bankroll.player_id}
            rows(apps, "Coaching").get_or_create(**device, defaults=switches)


def fold_usernames(apps: Any, schema_editor: Any) -> None:
    for user in apps.get_model(settings.AUTH_USER_MODEL).objects.all():
        rows(apps, "Username").create(user=user, key=user.username.casefold())


STEPS = (
    give_presets_keys,
    name_the_games,
    mark_bots_and_namesakes,
    make_contests,
    make_memberships,
    move_coaching,
    fold_usernames,
)


class Migration(migrations.Migration):
    dependencies = [("tables", "0019_contests_and_memberships")]

    operations = [migrations.RunPython(step) for step in STEPS]
